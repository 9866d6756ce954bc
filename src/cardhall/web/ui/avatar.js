import { h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";

const BOT = {
  shell:
    "M7 40C7 30 33 30 33 40ZM14 11H26A6 6 0 0 1 32 17V24A6 6 0 0 1 26 30H14A6 6 0 0 1 8 24V17A6 6 0 0 1 14 11ZM19.3 7H20.7V11H19.3Z",
  visor: "M15.5 15H24.5A4.5 4.5 0 0 1 24.5 24H15.5A4.5 4.5 0 0 1 15.5 15ZM17 26H23Q20 29 17 26Z",
  lamps: "M15.7 17.6a1.9 1.9 0 1 0 .01 0ZM24.3 17.6a1.9 1.9 0 1 0 .01 0ZM20 4a2 2 0 1 0 .01 0Z",
};

function botFace() {
  return svg(
    "svg",
    { viewBox: "0 0 40 40" },
    Object.entries(BOT).map(([look, d]) => svg("path", { class: look, d })),
  );
}

/**
 * A disc in a colour that follows from the name, with its first letter or a bot's face.
 * @param {string} name
 * @param {boolean} [bot]
 */
export function avatar(name, bot = false) {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 131 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  const face = bot ? botFace() : letters[0]?.toUpperCase();
  return h("span", { class: "avatar", "aria-hidden": true, vars: { hue } }, face);
}

/**
 * Any number of guests may take one name, so a guest's says that it is one, unless it is still "Guest 1234".
 * @param {{name: string | null, guest?: boolean}} person
 */
export function markedName({ name, guest }) {
  if (name === null) return t("table.nameless");
  return guest && !name.startsWith(`${t("ui.guest")} `) ? t("table.guest_name", { name }) : name;
}
