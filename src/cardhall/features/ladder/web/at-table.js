import { api } from "../../../web/core/api.js";
import { fill, h } from "../../../web/core/dom.js";
import { number, signed, t } from "../../../web/core/i18n.js";
import { termList, toneOf } from "../../../web/ui/layout.js";
import { complain } from "../../../web/ui/notices.js";

/**
 * What a finished ladder game did to the solo rating.
 * @param {import("../../../web/table/room.js").Room} room
 */
export function soloChange({ latest: { id, game }, signal }) {
  const element = h("div");

  /** @param {import("../../../web/types.js").Ladder} ladder */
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
