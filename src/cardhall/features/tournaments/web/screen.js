/** A tournament on the room's screen: who sits where, the time left, and the standings. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { projectorPage } from "../../../web/ui/projector.js";
import { titleOf } from "./calls.js";
import { Feed } from "./feed.js";
import { pairings } from "./matches.js";
import { placeOf, rankedName } from "./standings.js";
import { headline, pointsOf } from "./words.js";

/** What does not fit is shown in turn. */
const [TABLES_AT_ONCE, ROWS_AT_ONCE, TURN_MS] = [6, 12, 10_000];

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const feed = await Feed.open(id, signal);
  let turn = -1;

  /** @type {<T>(all: T[], atOnce: number, label: string) => [T[], Node]} */
  function inTurn(all, atOnce, label) {
    const pages = Math.ceil(all.length / atOnce) || 1;
    const shown = Math.max(turn, 0) % pages;
    return [
      all.slice(shown * atOnce, (shown + 1) * atOnce),
      h("h2", {}, label, pages > 1 && ` (${shown + 1}/${pages})`),
    ];
  }

  const board = feed.show(h("div", { class: "cup-screen" }), (tournament) => {
    const { state, standings } = tournament;
    const round = Math.max(1, tournament.round);
    const inRound = tournament.matches
      .filter((match) => match.round === round)
      .sort((one, other) => one.number - other.number);
    const [matches, roundHeading] = inTurn(inRound, TABLES_AT_ONCE, t("tournament.round", { number: round }));
    const label =
      state === "open" ? t("tournament.entries", { count: standings.length }) : t("tournament.standings");
    const [rows, heading] = inTurn(standings, ROWS_AT_ONCE, label);
    const lines = rows.map((row) =>
      h(
        "li",
        { class: "between" },
        state === "open" ? row.name : [rankedName(placeOf(tournament, row), row.name), h("b", {}, pointsOf(tournament, row))],
      ),
    );
    return [
      state === "running" &&
        h("div", { class: "stack tight" }, roundHeading, pairings(tournament, round, undefined, matches)),
      h("div", { class: "stack tight" }, heading, h("ol", { class: "plain stack tight" }, lines)),
    ];
  });
  every(TURN_MS, () => [turn++, feed.redraw()], signal);
  const about = feed.show(h("p", { class: "muted" }), headline);
  const caption = feed.show(h("p"), ({ state, plan }) =>
    t(state === "open" && plan.cards === "online" ? "tournament.scan.enter" : "tournament.scan"),
  );
  const links = {
    back: `/tournaments/${id}`,
    code: `/api/tournaments/${id}/qr.svg`,
    link: feed.latest.share_url,
  };
  return projectorPage({ title: titleOf(feed.latest), about, board, caption, ...links }, signal);
}
