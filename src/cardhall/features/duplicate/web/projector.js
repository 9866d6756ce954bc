/** A challenge on the screen of a club's room: the way in and the standings, large, and no card or link to one. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { number, t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { markedName } from "../../../web/ui/avatar.js";
import { projectorPage } from "../../../web/ui/projector.js";
import { challengeLine } from "./challenge.js";
import { SetFeed } from "./feed.js";
import { titleOf } from "./start.js";

const POLL_MS = 3000;
const MOST_SHOWN = 36;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const feed = new SetFeed(() =>
    api("GET /api/challenges/{set_id}", { set_id: id, top: MOST_SHOWN }, signal),
  );
  const set = await feed.load();
  const [title, { share_url }] = [titleOf(set), set];
  const more = feed.show(
    h("p", { class: "muted" }),
    ({ finished, standings }) =>
      finished > standings.length && t("deals.more", { count: finished - standings.length }),
  );
  const scan = feed.show(h("p"), ({ open }) => t(open ? "challenge.scan" : "challenge.scan.closed"));
  const about = feed.show(h("p", { class: "muted" }), challengeLine);
  const count = feed.show(h("p", { class: "muted" }), (set) => t("challenge.progress", set));
  const board = h("ol", { class: "deals-projected plain", "aria-label": t("deals.standings") });
  feed.show(board, ({ standings }) => standings.map(standing));
  every(POLL_MS, () => feed.refresh(), signal);
  const links = { back: `/c/${id}`, code: `/api/challenges/${id}/qr.svg`, link: share_url };
  return projectorPage({ title, about, board: [count, board, more], caption: scan, ...links }, signal);
}

/** @param {import("../rules/comparison.py").DealSet["standings"][number]} row */
function standing(row) {
  return h(
    "li",
    {},
    h("span", { class: "board-rank", "data-rank": row.rank }, row.rank),
    h("span", { class: "clip" }, markedName(row)),
    h("b", {}, number(row.score)),
  );
}
