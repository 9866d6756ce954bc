/** The parts of making a table that are the same for every game. */

import { api } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go, here } from "../core/router.js";
import { ensurePlayer, hall, player } from "../core/session.js";
import { recall, remember, settings } from "../core/settings.js";
import { choice, dropdown, toggle } from "../ui/controls.js";

/** @import { Admits } from "../../hall/table.py" */

const CLOCKS = [15, 30, 60, 120];

/**
 * @param {string} game
 * @param {string} chosen
 * @param {(level: string) => void} changed
 * @param {string} [legend]
 */
export function levelChoice(game, chosen, changed, legend = t("setup.level")) {
  const levels = hall.games[game].levels.map((value) => ({
    value,
    label: t(`level.${value}`),
    hint: t(`level.${value}.hint`),
  }));
  return choice(legend, levels, chosen, changed);
}

/**
 * @param {string} game
 * @param {string} chosen
 * @param {(level: string) => void} [changed]
 */
export function levelDropdown(game, chosen, changed) {
  return dropdown(
    hall.games[game].levels.map((level) => [level, t(`level.${level}`)]),
    chosen,
    changed,
  );
}

/**
 * A guest has no friends to admit.
 * @param {Admits} chosen
 * @param {(admits: Admits) => void} changed
 * @param {string | null} club that the table belongs to
 */
export function admitsChoice(chosen, changed, club) {
  const all = /** @type {Admits[]} */ (["anyone", "accounts", club ? "members" : "friends"]);
  const offered = all.filter((value) => value !== "friends" || value === chosen || (player && !player.guest));
  return choice(
    t("setup.admits"),
    offered.map((value) => ({ value, label: t(`setup.admits.${value}`) })),
    chosen,
    changed,
  );
}

/**
 * The terms of a table with other people. `terms` follows the controls, and is remembered.
 * @param {string} game
 */
export function friendsOptions(game) {
  const usual = {
    clock: /** @type {number | null} */ (null),
    public: false,
    watchers: false,
    help: false,
    admits: /** @type {Admits} */ ("anyone"),
  };
  const [stored, club] = [{ ...usual, ...recall(`${game}.friends`, {}) }, here().searchParams.get("club")];
  const terms = { ...stored, ...(club && { club, admits: /** @type {Admits} */ ("members") }) };
  const set = (/** @type {keyof typeof usual} */ term) => (/** @type {unknown} */ value) => {
    Object.assign(terms, { [term]: value });
    if (value !== "members") remember(`${game}.friends`, Object.assign(stored, { [term]: value }));
    draw();
  };
  const clocks = [
    { value: null, label: t("setup.clock.none") },
    ...CLOCKS.map((value) => ({ value, label: t("table.seconds", { count: value }) })),
  ];
  const element = h("div", { class: "stack" });

  /** @param {"public" | "watchers" | "help"} term */
  function termSwitch(term) {
    // Anyone may watch a listed table. The player's own choice comes back when it is no longer listed.
    const disabled = term === "watchers" && terms.public;
    return toggle(t(`setup.${term}`), terms[term] || disabled, set(term), t(`setup.${term}.hint`), {
      disabled,
    });
  }

  const draw = () =>
    render(element, () => [
      choice(t("setup.clock"), clocks, terms.clock, set("clock")),
      admitsChoice(terms.admits, set("admits"), club),
      /** @type {const} */ (["public", "watchers", "help"]).map(termSwitch),
    ]);
  return { element: draw(), terms };
}

/**
 * Makes a table and goes to it. Alone, the server's bots move at once and the browser sets the pace.
 * @param {{game: string, seats: string[]} & Record<string, unknown>} table
 */
export async function openTable(table) {
  await ensurePlayer();
  const pace = table.seats.includes("open") ? settings.pace : "instant";
  const { id } = await api("POST /api/tables", { pace, host_starts: true, ...table });
  await go(`/t/${id}`);
  return id;
}
