/** A table with seats still open: who sits where, and the link that brings the others. */

import { h, render } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { hall, player } from "../core/session.js";
import { avatar } from "../ui/avatar.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { dotted, smallPrint } from "../ui/layout.js";
import { announce, complain } from "../ui/notices.js";
import { renameForm } from "../ui/rename.js";
import { otherButton } from "./company.js";
import { arrangeButton, hostOptions } from "./hosting.js";
import { howToLink, invitePanel, termTags } from "./invitation.js";
import { placeName, strengthOf } from "./seats.js";
import { levelDropdown } from "./setup.js";

/** @import { Room } from "./room.js" */
/** @import { TableMessage, GameModule, Screen } from "./types.js" */

/** @typedef {Room["command"]} Command */

/**
 * @param {Room} room
 * @param {GameModule} game
 * @returns {Screen}
 */
export function waitingRoom(room, game) {
  const heading = h("h2", { tabindex: -1 });
  const panel = h("section", { class: "panel stack" });
  const level = levelDropdown(room.latest.game, hall.games[room.latest.game].default_level);
  level.ariaLabel = t("setup.level");
  const naming = player?.guest ? renameForm() : null;
  const element = h("div", { class: "waiting page" }, panel, invitePanel(room));

  /** @type {Command} any of these may start the game, so a name that was typed is saved first */
  async function command(name, body) {
    await naming?.save();
    return room.command(name, body);
  }

  // Someone else may start it too.
  let started = false;
  room.watch(() => {
    if (started || room.latest.status !== "playing") return;
    started = true;
    naming?.save().catch(complain);
  });

  /** @param {TableMessage} message */
  function show(message) {
    const { seats, you } = message;
    const count = seats.filter((seat) => seat.kind === "open").length;
    const full = t(you.host ? "table.full.host" : you.seats.length ? "table.full" : "table.full.other");
    const words =
      count === 0 ? full : you.seats.length ? t("table.waiting", { count }) : t("table.pick_seat");
    const focused = document.activeElement;
    const partnered = isPartnered(message);
    const place = (/** @type {TableMessage["seats"][number]} */ { side }, /** @type {number} */ seat) =>
      h(
        "li",
        { class: ["waiting-seat", partnered && `team-${side}`] },
        sitter(message, seat),
        seatActions(room, seat, command, level),
      );
    const hostAway = !you.host && seats.some(({ host, away }) => host && away);
    if (heading.textContent !== words) announce((heading.textContent = words));
    element.classList.toggle("hosting", you.host);
    render(panel, () => [
      heading,
      termTags(message, game),
      naming?.element,
      h("ul", { class: ["waiting-seats plain", partnered && "partnered"] }, seats.map(place)),
      h("p", { class: "muted", role: "status", hidden: !hostAway }, t("table.host_away")),
      h("div", { class: "row" }, tableActions(room, game, command, level)),
      you.host && hostOptions(room),
    ]);
    if (focused && !focused.isConnected) heading.focus();
  }

  return { element, show };
}

/** @param {TableMessage} message */
function isPartnered({ seats }) {
  return new Set(seats.map(({ side }) => side)).size < seats.length;
}

/**
 * @param {TableMessage} message
 * @param {number} seat
 */
function sitter(message, seat) {
  const { kind, side, host, guest, away } = message.seats[seat];
  const name = placeName(message, seat);
  const notes = [
    isPartnered(message) && t("table.team", { number: side + 1 }),
    message.you.seats.includes(seat) && t("table.you"),
    host && t("table.host"),
    guest && t("ui.guest"),
    away && t("table.away"),
    strengthOf(message.seats[seat]),
  ];
  return h(
    "div",
    { class: "waiting-sitter" },
    kind === "open"
      ? h("span", { class: "avatar vacant" }, icon("person"))
      : avatar(name, message.seats[seat]),
    h("div", {}, h("b", { class: "clip" }, name), smallPrint(dotted(notes))),
  );
}

/**
 * @param {Room} room
 * @param {number} seat
 * @param {Command} command
 * @param {HTMLSelectElement} level
 */
function seatActions(room, seat, command, level) {
  const { seats, you } = room.latest;
  const { kind, kept_for } = seats[seat];
  const isFree = kind === "open" && (kept_for ?? player?.name) === player?.name;
  const setBot = (/** @type {string | null} */ bot) => command("seats", { seat, bot });
  const sit = () => command("join", { seat });
  return h(
    "div",
    { class: "row tight" },
    isFree &&
      !you.host &&
      button(t("table.sit"), sit, { class: you.seats.length ? "small" : "small primary" }),
    kind === "open" && you.host && button(t("table.add_bot"), () => setBot(level.value), { class: "small" }),
    kind === "bot" && you.host && button(t("table.remove_bot"), () => setBot(null), { class: "small" }),
    you.host && arrangeButton(room, seat),
    otherButton(room, seats[seat]),
  );
}

/**
 * @param {Room} room
 * @param {GameModule} game
 * @param {Command} command
 * @param {HTMLSelectElement} level
 */
function tableActions(room, game, command, level) {
  const { you, seats } = room.latest;
  const isFull = seats.every(({ kind }) => kind !== "open");
  const start = () => command("fill", { bot: level.value });
  const leave = () => room.command("leave").then(() => go("/"));
  return [
    you.host && !isFull && level,
    you.host && !isFull && button([icon("bot"), t("table.fill")], start, { class: "primary" }),
    you.host &&
      isFull &&
      button([icon("play"), t("table.start")], () => command("start"), { class: "primary" }),
    howToLink(room.latest, game),
    you.seats.length > 0 && button(t("table.leave"), leave, { class: "quiet" }),
  ];
}
