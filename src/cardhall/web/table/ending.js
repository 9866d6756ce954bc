import { h, refill } from "../core/dom.js";
import { number, signed, t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { button, dataTable } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { medal } from "../ui/medal.js";

/** @import { Room } from "./room.js" */
/** @import { Envelope } from "./types.js" */

/**
 * What follows any game: the ratings, what was earned, and where to go next.
 * @param {Room} room
 */
export function ending(room) {
  const gains = h("div", { class: "stack" });
  const offer = h("p", { class: "good", role: "status" });
  const onward = h("div", { class: "table-onward" });
  room.watch(() => {
    const { ratings, achievements, rematch, you } = room.latest;
    refill(gains, [ratings, achievements], () => [
      ratings && ratingChanges(room.latest),
      achievements.length > 0 &&
        h(
          "ul",
          { class: "medals plain" },
          achievements.map((id) => medal(id, t("table.earned"))),
        ),
    ]);
    gains.hidden = !gains.hasChildNodes();
    refill(offer, [rematch], () => rematch !== null && you.seats.length > 0 && t("table.rematch.offered"));
    refill(onward, [you.seats], () => nextSteps(room));
  });
  return h("div", { class: "table-ending stack" }, gains, offer, onward);
}

/** @param {Envelope} envelope */
function ratingChanges({ ratings, seats }) {
  const rows = (ratings ?? []).map(({ seat, change, rating }) => [
    seats[seat].name ?? t("table.nameless"),
    h("b", { class: change < 0 ? "bad" : "good" }, signed(change, 2)),
    number(rating, 2),
  ]);
  return dataTable(t("table.ratings"), [t("board.player"), t("table.change"), t("board.rating")], rows);
}

/** @param {Room} room */
function nextSteps(room) {
  const { id, rated, you } = room.latest;
  const home = h("a", { class: "button", href: "/" }, t("ui.to_front"));
  if (you.seats.length === 0) return home;
  const rematch = async () => go(`/t/${(await room.command("rematch")).id}`);
  return [
    rated && h("a", { class: "button primary", href: "/rated" }, icon("star"), t("table.next_rated")),
    button([icon("again"), t(rated ? "table.rematch.unrated" : "table.rematch")], rematch, {
      class: !rated && "primary",
    }),
    h(
      "a",
      { class: "button", href: `/api/tables/${id}/record`, download: "" },
      icon("download"),
      t("table.record"),
    ),
    home,
  ];
}
