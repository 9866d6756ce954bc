/** The hint button at a table, and the advice that it brings. */

import { api, transport } from "../../../web/core/api.js";
import { fill, h, update } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { sleep } from "../../../web/core/motion.js";
import { closeOnBack } from "../../../web/core/router.js";
import { recall, remember } from "../../../web/core/settings.js";
import { button, iconButton } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { announce, toast } from "../../../web/ui/notices.js";
import { marksFor, optionsTable } from "./options.js";
import { exampleFrom } from "./why-not.js";
import { Wording } from "./words.js";

/** @import { SpadesTable } from "../widget.js" */
/** @import { TableMessage, Table } from "../../../web/table/types.js" */
/** @import { Hint } from "../../coach/analysis/wire.py" */

const ASK_AGAIN_MS = 1000;
const MAX_TRIES = 180;
const HAS_SEARCH = !transport.onDevice;

/**
 * @param {Table} table
 * @param {SpadesTable} widget
 * @param {import("./table.js").SceneOf} sceneOf
 */
export function hints(table, widget, sceneOf) {
  /** @type {TableMessage | undefined} */
  let shown;
  /** Aborted when the hint on show, or on its way, is no longer wanted. */
  let asking = new AbortController();
  let warmed = !HAS_SEARCH;
  const note = h("section", { class: "coach-note coach-hint", "aria-label": t("coach.hint"), tabindex: 0 });
  const opener = iconButton("hint", t("coach.hint"), () => (note.isConnected ? clear() : ask()));
  update(opener, { "aria-pressed": false, onpointerenter: warm, onfocus: warm });
  if (recall("coach.hints", false)) warm();
  table.signal.addEventListener("abort", clear);

  /** The search takes a moment to start, so it is started on the first sign that a hint may be wanted. */
  function warm() {
    if (!warmed) api("POST /api/coach/warm", {}).catch(() => {});
    warmed = true;
  }

  function clear() {
    asking.abort();
    note.remove();
    widget.mark({});
    opener.ariaPressed = "false";
  }

  async function ask() {
    if (!shown?.turn || shown.turn !== table.latest().turn) return toast(t("error.hint_out_of_turn"));
    remember("coach.hints", true);
    const { signal } = (asking = new AbortController());
    const first = !shown.assisted && !shown.practice && shown.kind !== "offline";
    const ask = () => api("POST /api/tables/{table_id}/hint", { table_id: table.id }, signal);
    const fetchHint = async () => /** @type {Hint & {turn: string}} */ (await ask());
    const hint = await fetchHint();
    if (hint.turn !== shown.turn) return;
    draw(hint, first);
    if (!hint.ready && HAS_SEARCH)
      whenReady(fetchHint, signal).then((ready) => ready?.turn === hint.turn && draw(ready, first));
  }

  /**
   * @param {Hint} hint
   * @param {boolean} first whether this is the first help of the game
   */
  function draw(hint, first) {
    const { ask, best, options, ready, by_points } = hint;
    const wording = new Wording(sceneOf(table.latest()));
    const reason = ready
      ? wording.reason("why", hint.why)
      : t(HAS_SEARCH ? "coach.hint.warming" : "spades.hint.on_device", { level: t("level.strong") });
    const advice = () => [wording.chips(ask, best), " ", reason];
    const examples = exampleFrom({ table_id: table.id }, asking.signal);
    const compare = () => {
      const content = h(
        "div",
        { class: "stack" },
        h("p", {}, advice()),
        optionsTable(wording, hint, examples),
      );
      const { close } = closeOnBack(openDialog(t("coach.choices"), content));
      asking.signal.addEventListener("abort", close);
    };
    const key =
      ready && options.length > 1 && (ask === "bid" ? "bids" : ask === "play" && by_points && "points");
    const small = [key && t(`coach.hint.${key}`), first && t("coach.hint.first")].filter(Boolean).join(" ");
    fill(
      update(note, { "data-ready": String(ready) }),
      h("p", {}, advice(), small && h("small", {}, small)),
      !ready && HAS_SEARCH && h("span", { class: "spinner" }),
      options.length > 1 && button(t("coach.hint.others"), compare, { class: "small" }),
    );
    fill(widget.advice, note);
    widget.mark(marksFor(hint));
    opener.ariaPressed = "true";
    announce(`${t("coach.hint")}: ${wording.move(ask, best)}. ${reason}`);
  }

  /** @param {TableMessage} message */
  function show(message) {
    if (message.turn !== shown?.turn) clear();
    shown = message;
    opener.hidden = message.over;
  }

  return { opener, show };
}

/**
 * Asks again until the search has its figures.
 * @param {() => Promise<Hint & {turn: string}>} fetchHint
 * @param {AbortSignal} signal
 */
async function whenReady(fetchHint, signal) {
  for (let tries = 0; tries < MAX_TRIES && !signal.aborted; tries++) {
    await sleep(ASK_AGAIN_MS);
    const hint = await fetchHint().catch(() => null);
    if (hint?.ready && !signal.aborted) return hint;
  }
  return null;
}
