/** What a table that plays a set of deals adds to the page: the comparison after each part, and the result. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { buttonLink, iconButton } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { partComparison, partLine, partList, totalComparison } from "./comparison.js";
import { SetFeed, STANDINGS_SHOWN } from "./feed.js";
import { ownFigures, shareButton } from "./standings.js";

/** @import { Room } from "../../../web/table/room.js" */
/** @import { DealSet } from "../rules/comparison.py" */

/** @param {Room} room */
export function atTable(room) {
  const asked = { set_id: `${room.latest.deal_set}`, top: STANDINGS_SHOWN };
  const feed = new SetFeed(() => api("GET /api/deal-sets/{set_id}", asked, room.signal));
  const playing = room.latest.you.seats.length > 0;

  /**
   * An element that follows the server's answers.
   * @param {(set: DealSet) => import("../../../web/core/dom.js").Child} build
   */
  function following(build) {
    feed.refresh();
    return feed.show(h("div", { class: "stack" }), build);
  }

  function openAll() {
    const body = following((set) =>
      set.me?.parts.length ? partList(set, set.me.parts.length - 1) : h("p", {}, t("deals.not_yet")),
    );
    openDialog(t("deals.compare"), body);
  }

  /** @type {number | null} */
  let told = null;
  const notice = h("p", { class: "notice deals-line", role: "status", hidden: true });
  feed.watch((set) => {
    const words = told === null ? "" : partLine(set, told);
    render(notice, () => words);
    notice.hidden = !words || room.latest.over;
  });

  const lends = {
    /** @param {number} index */
    comparison(index) {
      if (!playing) return null;
      const body = following(({ me }) => me?.parts[index] && partComparison(me.parts[index]));
      return h(
        "section",
        { class: "deals-comparison stack tight" },
        h("h3", {}, t("deals.same_cards")),
        body,
      );
    },
    /** @param {number} index */
    tellPart(index) {
      told = index;
      if (playing) feed.refresh();
    },
    ending: () => following((set) => ending(set, playing)),
  };
  return { tool: playing && iconButton("chart", t("deals.compare"), openAll), notice, lends };
}

/**
 * @param {DealSet} set
 * @param {boolean} own whether this is the viewer's table, and not a replay of another's
 */
function ending(set, own) {
  const { id, kind, game, date, open, me } = set;
  const href = kind === "daily" ? `/daily/${game}${open ? "" : `?date=${date}`}` : `/c/${id}`;
  const standings = buttonLink([icon("trophy"), t("deals.see_standings")], href, { class: "primary" });
  if (!own || me?.state !== "finished") return standings;
  return [
    ownFigures(set),
    totalComparison(me),
    h("div", { class: "table-onward actions" }, standings, me.share && shareButton(me.share)),
  ];
}
