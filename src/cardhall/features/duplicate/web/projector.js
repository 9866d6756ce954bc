/** A challenge on the screen of a club's room: the way in and the standings, large, and no card or link to one. */

import { keepAwake } from "../../../web/core/awake.js";
import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { number, t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { markedName } from "../../../web/ui/avatar.js";
import { iconLink } from "../../../web/ui/controls.js";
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
  keepAwake(feed, !signal.aborted);
  signal.addEventListener("abort", () => keepAwake(feed, false));

  const back = iconLink("back", t("ui.back"), `/c/${id}`);
  const content = h(
    "div",
    { class: "deals-projector felt" },
    h("header", {}, back, h("div", {}, h("h1", {}, title), about)),
    h("section", { class: "stack" }, count, board, more),
    h(
      "aside",
      {},
      h("img", { src: `/api/challenges/${id}/qr.svg`, alt: t("table.qr") }),
      scan,
      h("small", {}, share_url),
    ),
  );
  return { title, content, immersive: true };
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
