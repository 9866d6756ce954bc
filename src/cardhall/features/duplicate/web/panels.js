/** The parts of a page that a daily deal and a challenge have in common. */

import { h } from "../../../web/core/dom.js";
import { games } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { section, smallPrint } from "../../../web/ui/layout.js";
import { partList, totalComparison } from "./comparison.js";
import { ownFigures, replayPath, shareButton, standingsTable } from "./standings.js";

/** @import { Leaf } from "../../../web/core/dom.js" */
/** @import { DealSet } from "../rules/comparison.py" */
/** @import { SetFeed } from "./feed.js" */

const POLL_MS = 10_000;

/**
 * @param {SetFeed} feed
 * @param {AbortSignal} signal
 * @param {(set: DealSet) => Leaf[]} terms what a player should know before starting
 * @param {(() => Promise<void>) | null} play null if this player may not
 */
export function setPanels(feed, signal, terms, play) {
  const own = feed.show(h("section", { class: "panel stack" }), (set) =>
    set.me?.state === "finished" ? outcome(set) : [terms(set), play && wayIn(set, play)],
  );
  const parts = section(t("deals.by_part"), feed.show(h("div"), partList));
  feed.watch(({ me }) => (parts.hidden = !me?.parts.length));
  const standings = feed.show(h("div", { class: "stack" }), (set) => [
    standingsTable(set),
    set.playing > 0 && smallPrint(t("deals.playing", { count: set.playing })),
  ]);
  setTimeout(() => every(POLL_MS, () => document.hidden || feed.refresh(), signal), POLL_MS);
  const amongFriends = (/** @type {DealSet} */ set) =>
    standingsTable({ ...set, standings: set.friends, finished: 0 }, t("deals.friends"));
  const friends = section(t("deals.friends"), feed.show(h("div"), amongFriends));
  feed.watch((set) => (friends.hidden = set.friends.length === 0));
  return { own, parts, friends, standings: section(t("deals.standings"), standings) };
}

/**
 * @param {DealSet} set
 * @param {() => Promise<void>} play
 */
function wayIn({ me, kind, open }, play) {
  const state = me?.state ?? "none";
  if (state === "given_up") return h("p", { class: "bad" }, t("deals.given_up"));
  const label = state === "playing" ? "deals.resume" : open ? `${kind}.play` : "deals.play_unranked";
  return button([icon("play"), t(label)], play, { class: "primary big" });
}

/** @param {DealSet} set */
function outcome(set) {
  const { game, me } = set;
  if (!me) return null;
  const reviewed = games.get(game)?.reviewPath;
  const review = buttonLink(
    [icon("chart"), t(reviewed ? "ui.review" : "deals.own_game")],
    replayPath(game, me.table),
  );
  return [
    h("h2", {}, t("deals.your_result")),
    ownFigures(set),
    totalComparison(me),
    me.share && h("p", { class: "deals-share" }, me.share),
    smallPrint(t(me.share ? "deals.share.squares" : "deals.share.waiting")),
    h("div", { class: "row deals-actions" }, me.share && shareButton(me.share), review),
  ];
}
