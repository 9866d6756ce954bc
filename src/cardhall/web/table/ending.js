import { h, render } from "../core/dom.js";
import { number, signed, t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { soloChange } from "../../features/ladder/web/at-table.js";
import { button, buttonLink, dataTable, downloadLink } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toneOf } from "../ui/layout.js";
import { medal } from "../../features/achievements/web/medals.js";

/** @import { Room } from "./room.js" */
/** @import { TableMessage } from "./types.js" */

/**
 * What follows any game: the ratings, what was earned, and where to go next.
 * @param {Room} room
 */
export function ending(room) {
  const element = h("div", { class: "table-ending stack" });
  const solo = room.latest.kind === "ladder" && soloChange(room);
  room.watch(() =>
    render(element, () => [
      room.latest.ratings && ratingChanges(room.latest),
      solo,
      h("p", { class: "good", role: "status" }, isRematchOffered(room.latest) && t("table.rematch.offered")),
      h("div", { class: "table-onward actions" }, nextSteps(room)),
      earned(room.latest),
    ]),
  );
  return element;
}

/** @param {TableMessage} message */
function earned({ achievements }) {
  const medals = h(
    "ul",
    { class: "medals plain" },
    achievements.map((id) => medal(id, true)),
  );
  return (
    achievements.length > 0 && h("div", { class: "stack ruled" }, h("h3", {}, t("table.earned")), medals)
  );
}

/** @param {TableMessage} message */
export function isRematchOffered({ rematch, seats, you }) {
  const others = seats.some(({ player }) => player !== null && player !== you.player);
  return rematch !== null && you.seats.length > 0 && others;
}

/** @param {Room} room */
export async function rematch(room) {
  await go(`/t/${(await room.command("rematch")).id}`);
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

/** @param {Room} room */
function nextSteps(room) {
  const { id, game, kind, rated, you } = room.latest;
  const home = buttonLink(t("ui.to_front"), "/");
  if (you.seats.length === 0) return home;
  const again = kind === "ladder" ? "ladder.again" : rated ? "table.rematch.unrated" : "table.rematch";
  return [
    rated && buttonLink([icon("star"), t("table.next_rated")], "/rated", { class: "primary" }),
    button([icon("again"), t(again)], () => rematch(room), { class: !rated && "primary" }),
    kind === "ladder" && buttonLink([icon("ladder"), t("home.ladder")], `/ladder/${game}`),
    downloadLink(t("table.record"), `/api/tables/${id}/record`),
    home,
  ];
}
