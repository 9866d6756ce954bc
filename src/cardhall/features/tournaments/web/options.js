/** The finer options of a new tournament. Those left at null follow the suggestion. */

import { h } from "../../../web/core/dom.js";
import { t, timeLeft } from "../../../web/core/i18n.js";
import { choice, dropdown, field, toggle } from "../../../web/ui/controls.js";

/** @import { Suggestion } from "../rules/advice.py" */
/** @import { ControlEvent } from "../../../web/ui/controls.js" */

export const NO_OPTIONS = {
  rounds: /** @type {number | null} */ (null),
  /** 0 for no limit */
  round_minutes: /** @type {number | null} */ (null),
  wait_minutes: /** @type {number | null} */ (null),
  starts_at: /** @type {number | null} */ (null),
  playoff: /** @type {0 | 2 | 4 | 8} */ (0),
  parts: 4,
  every_days: 0,
  absent: /** @type {"forfeit" | "bot"} */ ("forfeit"),
  weekly: false,
  members_only: false,
};

const DRAWN = ["swiss", "duplicate", "mixer"];
const DAY_MINUTES = 1440;
const upTo = (/** @type {number} */ most) => Array.from({ length: most }, (_, less) => less + 1);

/**
 * Only those that the format has.
 * @param {typeof NO_OPTIONS} options
 * @param {Suggestion} suggestion
 */
export function optionsToSend(options, { format, rounds, round_minutes }) {
  const every_days = (format === "round_robin" && options.every_days) || null;
  return {
    ...options,
    format,
    every_days,
    rounds: DRAWN.includes(format) ? (options.rounds ?? rounds) : null,
    round_minutes: (options.round_minutes ?? (every_days ? 0 : round_minutes)) || null,
    wait_minutes: options.wait_minutes ?? (every_days ? DAY_MINUTES : 5),
    playoff: format === "round_robin" ? options.playoff : 0,
    parts: format === "duplicate" ? options.parts : NO_OPTIONS.parts,
    weekly: options.weekly && !every_days,
  };
}

/**
 * @param {typeof NO_OPTIONS} options follows the controls
 * @param {Suggestion} suggestion
 * @param {string} cards
 * @param {boolean} inClub
 * @param {() => void} changed
 */
export function fineOptions(options, suggestion, cards, inClub, changed) {
  const sent = optionsToSend(options, suggestion);
  const set = (/** @type {keyof typeof options} */ key) => (/** @type {unknown} */ value) => {
    Object.assign(options, { [key]: value });
    changed();
  };
  /** @type {(key: keyof typeof options, values: number[], name?: (value: number) => string) => Node} */
  const among = (key, values, name = String) => {
    const chosen = Number(sent[key] ?? 0);
    const all = [...new Set([...values, chosen])].sort((one, other) => one - other);
    return field(
      t(`tournament.option.${key}`),
      dropdown(
        all.map((value) => [value, value ? name(value) : t("setup.none")]),
        chosen,
        set(key),
      ),
    );
  };
  const span = (/** @type {number} */ minutes) =>
    minutes < DAY_MINUTES ? timeLeft(60 * minutes) : t("tournament.days", { count: minutes / DAY_MINUTES });
  const absences = /** @type {const} */ (["forfeit", "bot"]).map((value) => ({
    value,
    label: t(`tournament.absent.${value}`),
  }));
  const { format, weekly, every_days, members_only } = sent;
  const startHint = every_days ? "league" : cards;
  return [
    DRAWN.includes(format) && among("rounds", upTo(20)),
    format === "duplicate" && among("parts", upTo(12)),
    format === "round_robin" && [
      among("playoff", [0, 2, 4, 8], (count) => t("tournament.best", { count })),
      among("every_days", [0, 1, 7, 14, 28], (count) => t("tournament.days", { count })),
    ],
    among("round_minutes", [0, 15, 20, 30, 45, 60, 90], span),
    cards === "online" && [
      among("wait_minutes", [1, 2, 5, 15, 60, DAY_MINUTES, 6 * DAY_MINUTES], span),
      choice(t("tournament.option.absent"), absences, options.absent, set("absent")),
    ],
    field(
      t("tournament.option.starts_at"),
      momentInput(null, set("starts_at"), weekly || every_days !== null),
      t(`tournament.start.${startHint}`),
    ),
    !every_days &&
      toggle(t("tournament.option.weekly"), weekly, set("weekly"), t("tournament.option.weekly.hint")),
    inClub && toggle(t("tournament.option.members_only"), members_only, set("members_only")),
  ];
}

/**
 * A date and time on this device's clock.
 * @param {number | null} at in seconds
 * @param {(at: number | null) => unknown} changed
 * @param {boolean} required
 */
export function momentInput(at, changed, required) {
  const offsetMs = 60_000 * new Date(1000 * (at ?? 0)).getTimezoneOffset();
  const value = at === null ? null : new Date(1000 * at - offsetMs).toISOString().slice(0, 16);
  const oninput = (/** @type {ControlEvent} */ { currentTarget }) =>
    changed(Date.parse(currentTarget.value) / 1000 || null);
  return h("input", { type: "datetime-local", value, required, oninput });
}
