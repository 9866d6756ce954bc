/** The front page's list of what is waiting for this player. */

import { transport } from "../core/api.js";
import { h } from "../core/dom.js";
import { features } from "../core/features.js";
import { gameName, games } from "../core/games.js";
import { dateAndTime, t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { dotted } from "../ui/layout.js";
import { scoreLine } from "../ui/listing.js";

/** @import { Errand, Front } from "../core/features.js" */

const MOST = 7;

/** @param {Front | null} front */
export function errandList(front) {
  const added = transport.onDevice ? [] : features.flatMap((feature) => feature.errands?.(front) ?? []);
  const errands = [...added, lastReview(front)]
    .filter((errand) => !!errand)
    .sort((a, b) => a.place - b.place);
  const props = { class: "home-errands panel plain", "aria-label": t("home.yours") };
  return errands.length > 0 && h("ul", props, errands.slice(0, MOST).map(row));
}

/**
 * @param {Front | null} front
 * @returns {Errand | undefined}
 */
function lastReview(front) {
  const last = front?.recent?.find(({ game, status }) => status === "over" && games.get(game)?.reviewPath);
  return (
    last && {
      place: 4,
      icon: "chart",
      title: t("home.review"),
      note: dotted([gameName(last.game), scoreLine(last, last.seat), dateAndTime(last.ended_at)]),
      to: games.get(last.game)?.reviewPath?.(last.id) ?? "/",
    }
  );
}

/** @param {Errand} errand */
function row({ icon: sign, title, note, to }) {
  const content = [
    icon(sign),
    h("span", {}, h("b", {}, title), " ", note && h("small", {}, note)),
    icon("next"),
  ];
  const props = { class: "button quiet" };
  const control =
    typeof to === "string"
      ? h("a", { ...props, href: to }, content)
      : button(content, to, { class: "quiet" });
  return h("li", { "data-key": title }, control);
}
