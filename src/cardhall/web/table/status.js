/** Turn clocks, absences and the state of our own link. */

import { fill, h, render } from "../core/dom.js";
import { levelName } from "../core/games.js";
import { duration, signed, t } from "../core/i18n.js";
import { sound } from "../core/sound.js";
import { button } from "../ui/controls.js";
import { hallNotices } from "../ui/hall-notices.js";
import { icon } from "../ui/icons.js";
import { announce, toast } from "../ui/notices.js";
import { placeNotice } from "../ui/place.js";
import { isRematchOffered, rematch } from "./ending.js";
import { seatName } from "./seats.js";

/** @import { Room } from "./room.js" */

const HURRY_SECONDS = 10;
const BUBBLE_MS = 5000;
const STAND_IN_QUIET_MS = 20_000;

/** @param {Room} room */
export function seatStatuses(room) {
  const bubbles = room.latest.seats.map(() => h("span", { class: "seat-bubble", "aria-hidden": true }));
  const elements = bubbles.map(() => h("span", { class: "seat-status" }));
  room.watch(() =>
    elements.forEach((element, seat) => render(element, () => [seatClock(room, seat), bubbles[seat]])),
  );
  warnOfClock(room);
  tellOfStandIns(room);
  return {
    of: (/** @type {number} */ seat) => elements[seat],
    /**
     * @param {number} seat
     * @param {string} words
     */
    say(seat, words) {
      const line = h("span", {}, words);
      fill(bubbles[seat], line);
      setTimeout(() => line.remove(), BUBBLE_MS);
    },
  };
}

/**
 * Seconds left for a person's turn, or null if no clock runs for that seat.
 * @param {Room} room
 * @param {number} seat
 */
function secondsLeft(room, seat) {
  const { deadline, clock, to_act, seats } = room.latest;
  if (deadline === null || clock === null || !to_act.includes(seat) || seats[seat].kind !== "person")
    return null;
  return Math.min(clock, room.secondsUntil(deadline));
}

/**
 * @param {Room} room
 * @param {number} seat
 */
function seatClock(room, seat) {
  const left = secondsLeft(room, seat);
  const away = room.latest.seats[seat].leaves_at !== null;
  const hurry = away || (left !== null && left <= HURRY_SECONDS);
  return h(
    "span",
    { class: ["seat-clock", hurry && "hurry"], role: "timer", hidden: left === null && !away },
    left === null ? t("table.away") : [icon("clock"), t("table.seconds", { count: left })],
  );
}

/** @param {Room} room */
function warnOfClock(room) {
  /** @type {number | null} */
  let before = null;
  let seq = room.latest.seq;
  room.watch(() => {
    const { you, cause } = room.latest;
    const left = you.seats.map((seat) => secondsLeft(room, seat)).find((seconds) => seconds !== null) ?? null;
    if (left !== before && left === HURRY_SECONDS) announce(t("table.hurry", { count: left }));
    if (left !== before && left !== null && left <= HURRY_SECONDS / 2) sound("tick");
    if (room.latest.seq !== seq && cause.by === "clock" && you.seats.includes(cause.seat ?? -1))
      toast(t("table.expired"));
    before = left;
    seq = room.latest.seq;
  });
}

/** @param {Room} room */
function tellOfStandIns(room) {
  let [seq, quietUntil] = [room.latest.seq, 0];
  room.watch(() => {
    const { cause } = room.latest;
    if (room.latest.seq !== seq && cause.level && Date.now() >= quietUntil) {
      quietUntil = Date.now() + STAND_IN_QUIET_MS;
      toast(
        t("table.stood_in", { name: seatName(room.latest, cause.seat ?? 0), level: levelName(cause.level) }),
      );
    }
    seq = room.latest.seq;
  });
}

/** @param {Room} room */
export function tableNotices(room) {
  const more = room.extras.map(({ notice }) => notice);
  const events = h("div", { role: "status" });
  const countdowns = h("div", { role: "timer" });
  room.watch(() => {
    render(events, () => eventNotices(room));
    render(countdowns, () => absenceNotices(room));
  });
  return h("div", { class: "table-notices" }, events, countdowns, hallNotices(room.signal, room), more);
}

/** @param {Room} room */
function eventNotices(room) {
  const { seats, status, you, ratings } = room.latest;
  const left = status === "playing" ? seats.filter((seat) => seat.left) : [];
  const leavers = left.filter(({ player }) => player !== you.player);
  const settled = status === "playing" && ratings?.find(({ seat }) => seats[seat].player === you.player);
  const look = { class: "primary small" };
  const takeBack = you.can_return && button(t("table.return"), () => room.command("join"), look);
  const accept = button(t("ui.accept"), () => rematch(room), look);
  return [
    !room.connected &&
      h("p", { class: "notice urgent" }, h("span", { class: "spinner" }), t("table.reconnecting")),
    placeNotice(room.latest.ahead),
    leavers.map(({ name, player, removed }) =>
      h(
        "p",
        { class: "notice", "data-key": player },
        t(removed ? "table.removed" : "table.left", { name: name ?? t("table.nameless") }),
      ),
    ),
    left.length > leavers.length && h("p", { class: "notice urgent" }, t("table.ousted"), takeBack),
    settled && h("p", { class: "notice" }, t("table.settled", { change: signed(settled.change, 2) })),
    isRematchOffered(room.latest) && h("p", { class: "notice" }, t("table.rematch.offered"), accept),
  ];
}

/** @param {Room} room */
function absenceNotices(room) {
  if (room.latest.status !== "playing" || !room.connected) return null;
  return room.latest.seats.map(({ name, leaves_at }) => {
    if (leaves_at === null) return null;
    const time = duration(room.secondsUntil(leaves_at));
    return h("p", { class: "notice urgent" }, icon("clock"), t("table.absent", { name, time }));
  });
}
