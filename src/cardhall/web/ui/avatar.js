import { h, svg } from "../core/dom.js";
import { games } from "../core/games.js";
import { t } from "../core/i18n.js";
import { AVATARS } from "./faces.js";
import { icon } from "./icons.js";

/** @typedef {{bot?: string | null, avatar?: keyof typeof AVATARS | null}} Looks a bot's level, or a player's choice */

/** What the server calls a guest who gave no name, in the language that they came in. */
const DRAWN_NAME = /^(?:Guest|손님) (\d{4})$/;

/** @param {import("./faces.js").Face} face */
function drawn(face) {
  const layers = /** @type {const} */ (["shell", "trim", "visor", "lamps"]);
  return svg(
    "svg",
    { viewBox: "0 0 40 40" },
    layers.map((look) => face[look] && svg("path", { class: look, d: face[look] })),
  );
}

/**
 * A disc with a bot's face, a chosen one, or else a name's first letter.
 * @param {string} name
 * @param {Looks} [looks]
 */
export function avatar(name, { bot, avatar: choice } = {}) {
  const letters = [...name];
  const chosen = !bot && choice ? AVATARS[choice] : null;
  const hue =
    chosen?.hue ?? letters.reduce((sum, letter) => (sum * 131 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  const face = bot ? [...games.values()].map(({ faces }) => faces?.[bot]).find(Boolean) : chosen;
  const content = face ? drawn(face) : bot ? icon("bot") : letters[0]?.toUpperCase();
  return h("span", { class: "avatar", "aria-hidden": true, vars: { hue } }, content);
}

/**
 * The same person, with a drawn name put into the reader's language.
 * @template {{name: string | null, guest?: boolean}} Named
 * @param {Named} person
 * @returns {Named}
 */
export function translated(person) {
  const number = person.guest && DRAWN_NAME.exec(person.name ?? "")?.[1];
  return number ? { ...person, name: `${t("ui.guest")} ${number}` } : person;
}

/**
 * Any number of guests may take one name, so a guest's must say that it is one.
 * @param {{name: string, guest?: boolean}} person
 */
const needsMark = ({ name, guest }) => guest && !name.startsWith(`${t("ui.guest")} `);

/** @param {{name: string | null, guest?: boolean}} person */
export function markedName(person) {
  const { name, guest } = translated(person);
  if (name === null) return t("table.nameless");
  return needsMark({ name, guest }) ? t("table.guest_name", { name }) : name;
}

/** @param {{name: string, guest?: boolean} & Looks} person on a plate that has no room for `markedName` */
export function guestTag(person) {
  return !person.bot && needsMark(person) && h("span", { class: "guest-tag" }, t("ui.guest"));
}
