/** Spades in a challenge or a tournament: choosing its rules, telling a hand, and keeping a match's score. */

import { h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { go } from "../../web/core/router.js";
import { choice } from "../../web/ui/controls.js";
import { smallPrint } from "../../web/ui/layout.js";
import { readRules } from "./presets.js";
import { rulesForm } from "./rules-form.js";
import { usualTable } from "./usual.js";

/** @import { Contest } from "../../web/core/games.js" */

const LENGTHS = [1, 3, 6, 12, 24];

/** @returns {import("../../web/core/games.js").ChallengeOptions} */
export function challengeOptions() {
  const chosen = { rules: usualTable().rules, parts: 6 };
  const lengths = LENGTHS.map((value) => ({ value, label: `${value}` }));
  return {
    length: choice(t("game.spades.length"), lengths, chosen.parts, (parts) => (chosen.parts = parts)),
    rules: h(
      "div",
      { class: "sp-setup stack tight" },
      rulesForm(chosen.rules, (rules) => (chosen.rules = rules), "duplicate"),
      smallPrint(t("game.spades.no_target")),
    ),
    chosen: () => chosen,
  };
}

/** @type {Contest["matchOptions"]} */
export function matchOptions(changed) {
  const chosen = { rules: usualTable().rules };
  const choose = (/** @type {typeof chosen.rules} */ rules) => {
    chosen.rules = rules;
    changed();
  };
  return {
    rules: h("div", { class: "sp-setup" }, rulesForm(chosen.rules, choose, "real cards")),
    chosen: () => chosen,
  };
}

/** @type {(digest: {bids: (number | null)[], taken: number[]}, seats: number[]) => string} */
export function partWords({ bids, taken }, seats) {
  const made = seats.flatMap((seat) => bids[seat] ?? []).join(" + ");
  const tricks = seats.reduce((sum, seat) => sum + taken[seat], 0);
  return t(made ? "spades.digest" : "spades.digest.unbid", { bids: made, tricks });
}

/**
 * The same match opens the same game, however often its code is scanned.
 * @type {Contest["openScorepad"] & {}}
 */
export async function openScorepad({ title, names, rules, path }, replace) {
  const [{ Scorepad }, { newGame }] = await Promise.all([
    import("./scorepad/pad.js"),
    import("./scorepad/game.js"),
  ]);
  const done = new AbortController();
  const pad = new Scorepad(() => {}, done.signal);
  const begun = [pad.game, ...pad.shelf].find((game) => game?.match?.path === path);
  done.abort();
  if (begun !== pad.game || !begun)
    pad.open(begun ?? { ...newGame(names, readRules(rules)), match: { title, path } });
  await go("/spades/scorepad", { replace });
}
