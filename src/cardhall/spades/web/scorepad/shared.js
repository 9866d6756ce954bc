/** A game from someone else's scorepad. Opening its link changes nothing in this browser. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { brokenLink, unpacked } from "../../../web/core/packing.js";
import { go, here } from "../../../web/core/router.js";
import { button } from "../../../web/ui/controls.js";
import { narrowPage, tagList } from "../../../web/ui/layout.js";
import { rulePhrases } from "../summary.js";
import { readGame, score } from "./game.js";
import { Scorepad } from "./pad.js";
import { ending, historyOf, totalsOf } from "./scores.js";

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const { started, names, rules, hands, corrections } = (await unpacked(here().hash.slice(1))) ?? {};
  const game = readGame({
    started: Number(started) || 0,
    names,
    rules,
    hands,
    corrections: corrections ?? [],
  });
  if (!game || ![...game.hands.map((hand) => hand?.bids && hand.blind), ...game.corrections].every(Boolean))
    throw brokenLink();
  game.scored = await score(game, signal);
  if (game.scored.fault) throw brokenLink();

  const keep = async () => {
    await new Scorepad(() => {}, signal).open({ ...game, started: Date.now() });
    await go("/spades/scorepad");
  };
  return narrowPage(
    t("scorepad.shared"),
    h("div", { class: "pad-totals" }, totalsOf(game)),
    game.scored.winner !== null && ending(game),
    h("section", { class: "pad-history paper", "aria-label": t("spades.history") }, historyOf(game)),
    tagList(rulePhrases(game.rules)),
    h("div", {}, button(t("scorepad.shared.keep"), keep, { class: "small" })),
  );
}
