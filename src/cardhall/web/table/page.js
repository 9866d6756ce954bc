/** A table of any game: the link to it, the waiting room, the chat, and a stage for the game's own screen. */

import { api } from "../core/api.js";
import { keepAwake } from "../core/awake.js";
import { call } from "../core/calls.js";
import { fill, h, render, stylesheets } from "../core/dom.js";
import { features } from "../core/features.js";
import { gameName, screenOf } from "../core/games.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/router.js";
import { ensurePlayer, player } from "../core/session.js";
import { translated } from "../ui/avatar.js";
import { buttonLink } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { tableBar } from "./bar.js";
import { chatPanel } from "./chat.js";
import { ending } from "./ending.js";
import { Link } from "./link.js";
import { playback } from "./playback.js";
import { Room } from "./room.js";
import { seatName } from "./seats.js";
import { seatStatuses, tableNotices } from "./status.js";
import { waitingRoom } from "./waiting.js";

/** @import { GameModule, Screen, Table } from "./types.js" */

stylesheets(import.meta.url, "table.css", "waiting.css", "chat.css");

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const look = () => api("GET /api/tables/{table_id}", { table_id: id }, signal);
  // The sign-in is nearly always still good, so the table is asked for meanwhile.
  const [early] = await Promise.all([player && look().catch(() => null), ensurePlayer()]);
  const room = new Room(inOwnLanguage(early ?? (await look())), signal);
  const loading = features.flatMap((feature) => feature.table?.(room.latest) || []);
  const [game, ...modules] = await Promise.all([screenOf(room.latest.game), ...loading]);
  room.extras = modules.map(({ atTable }) => atTable(room));
  const lent = room.extras.find(({ lends }) => lends)?.lends ?? {};
  const title = game.title?.(room.latest.rules) ?? gameName(room.latest.game);

  const stage = h("div", { class: "table-stage" });
  const gameNotice = h("div");
  room.watch(() => render(gameNotice, () => game.notice?.(room.latest)));
  const tools = h("div", { class: "table-tools" });
  const statuses = seatStatuses(room);
  const chat = chatPanel(room, statuses.say);
  const content = h(
    "div",
    { class: "table-page felt" },
    tableBar(room, game, [tools, ...room.extras.flatMap(({ tool }) => tool || []), chat.opener]),
    h("div", { class: "table-main" }, h("div", {}, tableNotices(room), gameNotice), stage),
    chat.element,
  );

  /** The screen measures itself, so the link waits until the page is in the document. */
  function shown() {
    /** @type {HTMLElement | undefined} */
    let end;
    const enqueue = playback(
      stageHand(stage, room, game, {
        id,
        signal,
        tools,
        latest: () => room.latest,
        move: (turn, move) => link.move(turn, move),
        command: (name, body) => room.command(name, body),
        nameOf: (seat) => seatName(room.latest, seat),
        seatStatus: statuses.of,
        ending: () => (end ??= lent.ending?.() ?? ending(room)),
        comparison: (part) => lent.comparison?.(part) ?? null,
        tellPart: (part) => lent.tellPart?.(part),
      }),
      signal,
    );
    /** @type {import("./link.js").Listener} */
    const listener = {
      table(message) {
        room.receive(inOwnLanguage(message));
        enqueue(room.latest);
      },
      chat: chat.receive,
      link: (up) => room.setConnected(up),
      refused: toast,
      shutOut: redraw,
    };
    const link = new Link(id, listener, signal);
  }

  room.watch(() => {
    const mine = room.latest.turn !== null && document.hidden;
    document.title = mine ? `${t("table.your_turn")} · ${title}` : `${title} · Cardhall`;
  });
  callBack(room);
  room.watch(() => keepAwake(room, !signal.aborted && !room.latest.over && room.latest.you.seats.length > 0));
  signal.addEventListener("abort", () => keepAwake(room, false));
  return { title, content, immersive: true, shown };
}

/** @param {import("./types.js").TableMessage} message */
function inOwnLanguage(message) {
  return { ...message, seats: message.seats.map(translated) };
}

/**
 * Puts the waiting room or the game on the stage, whichever a message calls for.
 * @param {HTMLElement} stage
 * @param {Room} room
 * @param {GameModule} game
 * @param {Table} table
 * @returns {Screen["show"]}
 */
function stageHand(stage, room, game, table) {
  /** @type {Screen | undefined} */
  let waiting = room.extras.find((extra) => extra.waiting)?.waiting;
  /** @type {Screen | undefined} */
  let playing;
  return (message, animated) => {
    if (message.status === "closed") return void fill(stage, closedNote(room));
    const screen =
      message.status === "waiting" ? (waiting ??= waitingRoom(room, game)) : (playing ??= game.mount(table));
    fill(stage, screen.element);
    return screen.show(message, animated);
  };
}

/** @param {Room} room */
function callBack(room) {
  let hasWaited = false;
  room.watch(() => {
    const { id, seq, turn, status, seats, you, game, title } = room.latest;
    const tell = (/** @type {string} */ occasion, /** @type {string} */ key) =>
      call(`${id} ${occasion}`, t(key, { table: title ?? gameName(game) }), `/t/${id}`);
    hasWaited ||= status === "waiting";
    if (turn !== null) tell(turn, "call.turn");
    else if (status === "playing" && hasWaited && you.seats.length > 0) tell("started", "call.started");
    else if (status === "waiting" && you.host && seats.every(({ kind }) => kind !== "open"))
      tell(`${seq}`, "call.full");
    hasWaited &&= status === "waiting";
  });
}

/** @param {Room} room */
function closedNote(room) {
  const home = buttonLink(t("ui.to_front"), "/", { class: "primary" });
  return h(
    "div",
    { class: "page narrow empty" },
    h("h2", {}, t("table.closed")),
    room.extras.map(({ closed }) => closed).find(Boolean) ?? home,
  );
}
