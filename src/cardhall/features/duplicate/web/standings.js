/** Who has finished a set of deals, and how one's own attempt came out. */

import { h } from "../../../web/core/dom.js";
import { games } from "../../../web/core/games.js";
import { number, t } from "../../../web/core/i18n.js";
import { player } from "../../../web/core/session.js";
import { boardTable, rankedPlayer } from "../../../web/ui/board.js";
import { button, iconLink } from "../../../web/ui/controls.js";
import { copyText } from "../../../web/ui/copy.js";
import { icon } from "../../../web/ui/icons.js";
import { smallPrint, termList } from "../../../web/ui/layout.js";

/** @import { DealSet } from "../rules/comparison.py" */

/**
 * @param {string} game
 * @param {string} table
 */
export function replayPath(game, table) {
  return games.get(game)?.reviewPath?.(table) ?? `/t/${table}`;
}

/** @param {DealSet} set */
export function standingsTable({ game, standings, finished }, caption = t("deals.standings")) {
  if (standings.length === 0) return h("p", { class: "muted" }, t("deals.nobody"));
  const replays = standings.some(({ table }) => table);
  const rows = standings.map((row) => [
    rankedPlayer(row),
    h("b", {}, number(row.score)),
    ...(replays ? [row.table && replayLink(replayPath(game, row.table), row.name)] : []),
  ]);
  const headings = [t("board.player"), t("deals.score"), ...(replays ? [t("deals.replay")] : [])];
  const count = finished - standings.length;
  return [boardTable(caption, headings, rows), count > 0 && smallPrint(t("deals.more", { count }))];
}

/**
 * @param {string} href
 * @param {string | null} name
 */
function replayLink(href, name) {
  const label = t("deals.replay_of", { name: name ?? t("table.nameless") });
  return iconLink("play", label, href);
}

/**
 * A finished attempt's score, rank and streak, or the reason that it has no rank.
 * @param {DealSet} set
 */
export function ownFigures({ game, me, finished }) {
  if (!me) return null;
  const figures = termList("figures", [
    [t("deals.score"), number(me.score ?? 0)],
    me.rank !== null && [t("profile.rank"), `${number(me.rank)} / ${number(finished)}`],
    Boolean(me.streak) && [t("daily.days_running"), number(me.streak ?? 0)],
  ]);
  const signUp = player?.guest && me.why_unranked === "guest";
  const next = new URLSearchParams({ next: `/daily/${game}` });
  return [
    figures,
    me.why_unranked &&
      h(
        "p",
        { class: "muted" },
        t(`deals.unranked.${me.why_unranked}`),
        " ",
        signUp && h("a", { href: `/account?register&${next}` }, t("account.register")),
      ),
  ];
}

/** @param {string} text */
export function shareButton(text) {
  return button([icon("copy"), t("deals.share")], () => copyText(text, t("deals.shared")));
}
