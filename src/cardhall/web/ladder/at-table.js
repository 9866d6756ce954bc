import { api } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { number, signed, t } from "../core/i18n.js";
import { termList, toneOf } from "../ui/layout.js";
import { complain } from "../ui/notices.js";

/**
 * What a finished ladder game did to the solo rating.
 * @param {import("../table/room.js").Room} room
 */
export function soloChange({ latest: { id, game }, signal }) {
  const element = h("div");

  /** @param {import("../types.js").Ladder} ladder */
  function show({ me }) {
    const step = me?.history.find(({ table }) => table === id);
    if (!step) return;
    const figures = [
      [t("table.change"), h("span", { class: toneOf(step.change) }, signed(step.change))],
      [t("ladder.rating"), number(step.rating)],
    ];
    fill(element, termList("figures", figures));
  }

  api.get(`/api/ladder/${game}`, signal).then(show, complain);
  return element;
}
