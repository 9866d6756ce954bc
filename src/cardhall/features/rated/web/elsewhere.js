/** What rated play shows on other pages: the lobby, a profile, and a table. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { number, signed, t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { ratingChart } from "../../../web/ui/chart.js";
import { buttonLink, dataTable } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { iconSign, listingRow, section, smallPrint, toneOf } from "../../../web/ui/layout.js";
import { othersWaiting, ratedTitle } from "./notices.js";
import { ticket } from "./queue.js";

/** @import { Career } from "../storage/ledger.py" */
/** @import { TableMessage } from "../../../web/table/types.js" */

const POLL_MS = 3000;

/** @param {AbortSignal} signal */
export function lobbyRow(signal) {
  const count = smallPrint();
  async function refresh() {
    const { waiting } = await api("GET /api/queue/size", {}, signal);
    count.textContent = othersWaiting(ticket?.state === "waiting" ? ticket.others : waiting);
  }
  every(POLL_MS, () => document.hidden || refresh().catch(() => {}), signal);
  const join = buttonLink(t("queue.join"), "/rated", { class: "small" });
  return listingRow(iconSign("star"), [h("b", {}, ratedTitle()), count], join);
}

/** @param {Career & {rating: number | null}} profile */
export function profilePart(profile) {
  if (profile.rated_played === 0) return {};
  const figures = [
    [t("board.rating"), number(profile.rating ?? 0, 2)],
    [t("profile.rank"), profile.rank ?? "–"],
  ];
  return { figures, beside: ratingGraph(profile) };
}

/** @param {Career} career */
function ratingGraph({ history, rated_played }) {
  if (history.length === 0) return null;
  // Everyone starts from nothing, which shows as long as the history reaches back that far.
  const steps = history.length >= rated_played ? [{ at: history[0].at, rating: 0 }, ...history] : history;
  return section(t("board.rating"), ratingChart(steps, { games: history.length, unit: 1, decimals: 2 }));
}

/** @param {import("../../../web/table/room.js").Room} room */
export function atTable(room) {
  return {
    result: () => room.latest.ratings && ratingChanges(room.latest),
    onward: () => buttonLink([icon("star"), t("table.next_rated")], "/rated", { class: "primary" }),
  };
}

/** @param {TableMessage} message */
function ratingChanges({ ratings, seats }) {
  const rows = (ratings ?? []).map(({ seat, change, rating }) => [
    seats[seat].name ?? t("table.nameless"),
    h("b", { class: toneOf(change) }, signed(change, 2)),
    number(rating, 2),
  ]);
  return dataTable(t("table.ratings"), [t("board.player"), t("table.change"), t("board.rating")], rows);
}
