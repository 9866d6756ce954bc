/** The end of a ladder game: what it did to the solo rating, and the way to the next. */

import { api } from "../../../web/core/api.js";
import { fill, h } from "../../../web/core/dom.js";
import { number, signed, t } from "../../../web/core/i18n.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { termList, toneOf } from "../../../web/ui/layout.js";
import { complain } from "../../../web/ui/notices.js";
import { play } from "./page.js";

/** @import { Room } from "../../../web/table/room.js" */

/** @param {Room} room */
export function atTable(room) {
  const { game, seats } = room.latest;
  /** @type {HTMLElement | undefined} */
  let change;
  return {
    result: () => (change ??= ratingChange(room)),
    onward: () => [
      button([icon("again"), t("ladder.again")], () => play(game, `${seats[1].bot}`), { class: "primary" }),
      buttonLink([icon("rungs"), t("home.ladder")], `/ladder/${game}`),
    ],
  };
}

/** @param {Room} room */
function ratingChange({ latest: { id, game }, signal }) {
  const element = h("div");
  api("GET /api/ladder/{game}", { game }, signal).then(({ me }) => {
    const step = me?.history.find(({ table }) => table === id);
    if (!step) return;
    const figures = [
      [t("table.change"), h("span", { class: toneOf(step.change) }, signed(step.change))],
      [t("ladder.rating"), number(step.rating)],
    ];
    fill(element, termList("figures", figures));
  }, complain);
  return element;
}
