/** What a tournament adds to one of its tables: the roll call, the time, and the way back. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { t, timeLeft } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { checkNews, hurryNews, news, onNews } from "../../../web/core/news.js";
import { seatName } from "../../../web/table/seats.js";
import { avatar } from "../../../web/ui/avatar.js";
import { buttonLink, iconLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, listingRow, smallPrint } from "../../../web/ui/layout.js";
import { titleOf } from "./calls.js";
import { timeNote } from "./words.js";

/** @import { Room } from "../../../web/table/room.js" */

/** As `hall/roll_call.py` has them. */
const [LOOK_IN_MS, PRESENT_S] = [50_000, 150];

/** @param {Room} room */
export function atTable(room) {
  const path = `/tournaments/${room.latest.contest}`;
  const back = (look = "primary") =>
    buttonLink([icon("trophy"), t("tournament.back")], path, { class: look });
  const ownCall = () => news?.tournaments.find(({ next }) => next?.table === room.latest.id);
  const [notice, panel] = [h("p", { class: "notice" }), h("section", { class: "panel stack" })];

  function draw() {
    const { status, time_called, deal_set } = room.latest;
    const ends_at = ownCall()?.next?.ends_at;
    const words =
      status === "playing" &&
      (time_called
        ? t(deal_set ? "tournament.last_part.duplicate" : "tournament.last_part")
        : ends_at && timeNote(ends_at, news?.now ?? 0));
    render(notice, () => words || null).hidden = !words;
    if (status === "waiting") render(panel, () => [rollCall(room, ownCall()), h("div", {}, back("small"))]);
  }

  let { status } = room.latest;
  room.watch(() => {
    draw();
    if (status !== (status = room.latest.status)) checkNews();
  });
  onNews(draw, room.signal);
  // Its result is about to be in, and the next round may follow at once.
  onNews(() => room.latest.over && ownCall() && hurryNews(), room.signal);
  checkNews();
  const lookIn = () =>
    room.latest.status === "waiting" &&
    api("GET /api/tables/{table_id}", { table_id: room.latest.id }).catch(() => {});
  every(LOOK_IN_MS, lookIn, room.signal);
  const waiting = { element: h("div", { class: "page narrow" }, panel), show: draw };
  return {
    tool: iconLink("trophy", t("tournament.back"), path),
    notice,
    waiting,
    closed: back(),
    onward: back,
  };
}

/**
 * @param {Room} room
 * @param {import("../routes/following.py").Call | undefined} call
 */
function rollCall({ latest }, call) {
  const isPartnered = new Set(latest.seats.map(({ side }) => side)).size < latest.seats.length;
  const rows = latest.seats.map(({ side, arrived_at, bot }, seat) => {
    const isHere = bot !== null || (arrived_at ?? 0) > latest.now - PRESENT_S;
    const name = seatName(latest, seat);
    const state = h(
      "span",
      { class: isHere ? "good" : "muted" },
      t(isHere ? "tournament.here" : "tournament.not_here"),
    );
    return listingRow(
      avatar(name, latest.seats[seat]),
      [h("b", { class: "clip" }, name), isPartnered && smallPrint(t("table.team", { number: side + 1 }))],
      state,
    );
  });
  const until = call?.next?.wait_until;
  return [
    h("h2", {}, t("tournament.roll_call")),
    call?.next && smallPrint(dotted([titleOf(call), t("tournament.seat", call.next)])),
    h("ul", { class: "listing" }, rows),
    until && h("p", { class: "muted" }, t("tournament.waits", { time: timeLeft(until - (news?.now ?? 0)) })),
  ];
}
