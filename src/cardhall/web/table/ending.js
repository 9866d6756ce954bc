import { h, render } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { button, buttonLink, downloadLink } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { company } from "./company.js";
import { isSingleAttempt } from "./kinds.js";

/** @import { Room } from "./room.js" */
/** @import { TableMessage } from "./types.js" */

/**
 * What follows any game: what the features made of it, and where to go next.
 * @param {Room} room
 */
export function ending(room) {
  const element = h("div", { class: "table-ending stack" });
  room.watch(() =>
    render(element, () => [
      room.extras.map(({ result }) => result?.()),
      h("p", { class: "good", role: "status" }, isRematchOffered(room.latest) && t("table.rematch.offered")),
      h("div", { class: "table-onward actions" }, nextSteps(room)),
      room.extras.map(({ earned }) => earned?.()),
      company(room, true),
    ]),
  );
  return element;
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

/** @param {Room} room */
function nextSteps(room) {
  const { id, kind, rated, you } = room.latest;
  const home = buttonLink(t("ui.to_front"), "/");
  if (you.seats.length === 0) return home;
  const again = [icon("again"), t(rated ? "table.rematch.unrated" : "table.rematch")];
  return [
    room.extras.map(({ onward }) => onward?.()),
    !isSingleAttempt(kind) && button(again, () => rematch(room), { class: !rated && "primary" }),
    downloadLink(t("table.record"), `/api/tables/${id}/record`),
    home,
  ];
}
