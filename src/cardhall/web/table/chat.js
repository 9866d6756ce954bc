/** Table talk. Rated tables have set phrases only. Muting is this browser's own affair, and is remembered. */

import { fill, h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hall } from "../core/session.js";
import { recall, remember } from "../core/settings.js";
import { markedName } from "../ui/avatar.js";
import { button, form, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { smallPrint } from "../ui/layout.js";
import { announce } from "../ui/notices.js";
import { otherButton } from "./company.js";
import { fullSeatName } from "./seats.js";

/** @import { Room } from "./room.js" */
/** @import { ChatLine } from "./types.js" */

const KEPT_LINES = 200;

/**
 * @param {Room} room
 * @param {(seat: number, words: string) => void} say shows words by a seat
 */
export function chatPanel(room, say) {
  const log = chatLog(room);
  const unread = h("span", { class: "chat-unread", "aria-hidden": true, hidden: true });
  const opener = iconButton("chat", t("chat.title"), () => setOpen(Boolean(element.hidden)));
  opener.append(unread);
  const speaks = !room.latest.rated || room.latest.you.seats.length > 0;
  const element = h(
    "section",
    { class: "chat", "aria-label": t("chat.title"), hidden: true },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, t("chat.title")),
      iconButton("close", t("ui.close"), () => setOpen(false)),
    ),
    log.element,
    log.mutedList,
    speaks && phrases(room),
    room.latest.rated ? smallPrint(t("chat.phrases_only")) : composer(room),
  );
  element.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));

  /** @param {boolean} open */
  function setOpen(open) {
    element.hidden = !open;
    update(opener, { "aria-expanded": open });
    update(unread, { hidden: true }).textContent = "";
    (open ? log.element : opener).focus();
    log.element.scrollTop = log.element.scrollHeight;
  }

  room.watch(() => {
    const { seats, watchers, you } = room.latest;
    opener.hidden =
      !watchers && seats.every((seat) => seat.player === you.player || (seat.kind === "bot" && !seat.left));
  });

  /** @param {ChatLine[]} lines */
  function receive(lines) {
    for (const line of log.add(lines)) {
      if (element.hidden)
        update(unread, { hidden: false }).textContent = `${Math.min(9, Number(unread.textContent) + 1)}`;
      // A batch is the history sent on joining, which is not news.
      if (lines.length > 1) continue;
      announce(`${line.name}: ${wordsOf(line)}`);
      if (line.seat !== null) say(line.seat, wordsOf(line));
    }
  }

  return { element, opener: update(opener, { "aria-expanded": false }), receive };
}

/** @param {ChatLine} line */
function wordsOf({ text, phrase }) {
  return text ?? t(`phrase.${phrase}`);
}

/**
 * @param {Room} room
 * @param {ChatLine} line
 */
function speakerName({ latest }, line) {
  const seat = latest.seats.findIndex(({ player, bot }) => player === line.player && !bot);
  return seat < 0 ? markedName(line) : fullSeatName(latest, seat);
}

/** @param {Room} room */
function chatLog(room) {
  const element = h("div", { class: "chat-log", role: "group", tabindex: 0, "aria-label": t("chat.lines") });
  const mutedList = h("div", { class: "row tight" });
  /** @type {Map<number, {line: ChatLine, row: HTMLElement}>} */
  const said = new Map();
  const muted = new Set(Object.values(recall("muted", /** @type {string[]} */ ([]))));

  function draw() {
    const entries = [...said.values()].slice(-KEPT_LINES);
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    const rows = entries.filter(({ line }) => !muted.has(line.player)).map(({ row }) => row);
    fill(element, rows.length ? rows : h("p", { class: "muted" }, t("chat.empty")));
    if (atEnd) element.scrollTop = element.scrollHeight;
    const silenced = new Map(
      entries.filter(({ line }) => muted.has(line.player)).map(({ line }) => [line.player, line.name]),
    );
    const unmute = (/** @type {[string, string]} */ [id, name]) =>
      button([icon("mute"), t("chat.unmute", { name })], () => setMuted(id, false), { class: "small" });
    fill(mutedList, [...silenced].map(unmute));
  }

  /**
   * @param {string} id
   * @param {boolean} silent
   */
  function setMuted(id, silent) {
    muted[silent ? "add" : "delete"](id);
    remember("muted", [...muted]);
    draw();
    element.focus();
  }

  /** @param {ChatLine} line */
  function rowOf(line) {
    const own = line.player === room.latest.you.player;
    const speaker = h("b", {}, speakerName(room, line), line.seat === null && icon("eye"));
    const mute =
      !own && iconButton("mute", t("chat.mute", { name: line.name }), () => setMuted(line.player, true));
    return h(
      "div",
      { class: ["chat-line", own && "own"] },
      h("p", {}, speaker, h("bdi", {}, wordsOf(line))),
      mute,
      otherButton(room, line),
    );
  }

  /**
   * @param {ChatLine[]} lines
   * @returns {ChatLine[]} those that are new and not muted
   */
  function add(lines) {
    const fresh = lines.filter((line) => !said.has(line.id));
    for (const line of fresh) said.set(line.id, { line, row: rowOf(line) });
    draw();
    return fresh.filter((line) => !muted.has(line.player));
  }

  room.silence = (player) => {
    for (const [id, { line }] of said) if (line.player === player) said.delete(id);
    draw();
  };
  draw();
  return { element, mutedList, add };
}

/** @param {Room} room */
function phrases(room) {
  const offer = (/** @type {string} */ phrase) =>
    button(t(`phrase.${phrase}`), () => room.command("chat", { phrase }), { class: "small" });
  return h("div", { class: "chat-phrases" }, hall.phrases.map(offer));
}

/** @param {Room} room */
function composer(room) {
  const words = t("chat.message");
  const input = h("input", {
    maxlength: hall.chat_length,
    autocomplete: "off",
    placeholder: words,
    "aria-label": words,
  });
  const send = h("button", { class: "button primary round", "aria-label": t("chat.send") }, icon("send"));
  async function submit() {
    const text = input.value;
    if (!text.trim()) return;
    await room.command("chat", { text });
    // Whatever was typed while this line was on its way is kept.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  }
  return form(submit, h("div", { class: "chat-composer" }, input, send));
}
