/** The coach at a Spades table: hints, the tracker, and at a practice table the comparison. */

import { api, Refusal } from "../../../web/core/api.js";
import { fill, h, update } from "../../../web/core/dom.js";
import { signed, t } from "../../../web/core/i18n.js";
import { recall, remember } from "../../../web/core/settings.js";
import { buttonLink, iconButton, iconLink } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { announce, complain } from "../../../web/ui/notices.js";
import { deckOf } from "../deck.js";
import { allRules } from "../presets.js";
import { comparisonTable, fetchComparison, margin } from "./comparison.js";
import { hints } from "./hint.js";
import { TrackerStrip } from "./tracker.js";

/** @import { Scene, View } from "../types.js" */
/** @import { SpadesTable } from "../widget.js" */
/** @import { TableMessage, Table } from "../../../web/table/types.js" */
/** @typedef {(message: TableMessage<View>) => Scene} SceneOf */

/** @param {{table: Table, widget: SpadesTable}} place */
export function attach({ table, widget }) {
  /** @type {SceneOf} */
  const sceneOf = ({ view, rules, seats }) => ({
    view,
    rules: allRules(rules),
    players: seats.map((_, seat) => ({ name: table.nameOf(seat) })),
  });
  const helpers = [hints, tracking, table.latest().practice ? comparing : reviewing].map((make) =>
    make(table, widget, sceneOf),
  );
  table.tools.append(...helpers.map(({ opener }) => opener));
  return {
    show: (/** @type {TableMessage<View>} */ message) => helpers.forEach(({ show }) => show(message)),
  };
}

/** @param {Table} table whose finished hands it links to, once there are any */
function reviewing(table) {
  const opener = update(iconLink("chart", t("coach.finished_hands"), ""), { hidden: true });
  const show = (/** @type {TableMessage<View>} */ { view: { sheets } }) =>
    update(opener, { href: `/coach/review/${table.id}?hand=${sheets.length}`, hidden: sheets.length === 0 });
  return { opener, show };
}

/**
 * The tracker is remembered for one table only, since it costs a game its achievements.
 * @param {Table} table
 * @param {SpadesTable} widget
 * @param {SceneOf} sceneOf
 */
function tracking(table, widget, sceneOf) {
  const strip = new TrackerStrip(widget);
  /** @type {TableMessage<View> | undefined} */
  let shown;
  let wanted = recall("coach.tracked", "") === table.id;
  let fetching = false;
  const opener = iconButton("eye", t("coach.tracker"), () => {
    remember("coach.tracked", (wanted = !wanted) ? table.id : "");
    return refresh();
  });

  /** One request at a time: when the cards come faster than the answers, the next asks for the latest. */
  async function refresh() {
    const open = wanted && !shown?.over;
    update(opener, { "aria-pressed": open, hidden: shown?.over });
    if (!open) {
      strip.element.remove();
      strip.showVoids([]);
    }
    if (!open || !shown || fetching) return;
    const scene = sceneOf(shown);
    const { view, rules } = scene;
    const held = view.held.reduce((sum, count) => sum + count);
    const moment = { hand: view.hand_number, played: deckOf(rules).handSize * rules.players - held };
    fetching = true;
    try {
      const asked = { table_id: table.id, ...moment };
      const tracker = await api("POST /api/coach/tables/{table_id}/tracker", asked, table.signal);
      if (wanted) {
        strip.draw(tracker, scene);
        widget.element.prepend(strip.element);
      }
    } catch (error) {
      // The table itself tells of a lost link, and the last cards of a game are shown after its end.
      if (!(error instanceof Refusal && (error.passing || error.code === "table_over"))) complain(error);
    } finally {
      fetching = false;
    }
    if (shown.view !== view) await refresh();
  }

  /** @param {TableMessage<View>} message */
  function show(message) {
    const moved = message.seq !== shown?.seq;
    shown = message;
    if (moved) refresh();
  }

  return { opener, show };
}

/**
 * @param {Table} table
 * @param {SpadesTable} widget
 * @param {SceneOf} sceneOf
 */
function comparing(table, widget, sceneOf) {
  let scene = sceneOf(table.latest());
  const note = h("div", { class: "coach-note coach-compare" });
  const opener = iconButton("chart", t("coach.compare"), async () => {
    const hands = await fetchComparison(table.id, table.signal);
    const review = buttonLink(
      [icon("chart"), t("spades.review")],
      `/coach/review/${table.id}?hand=${scene.view.sheets.length}`,
    );
    note.remove();
    openDialog(t("coach.compare"), comparisonTable(hands, scene), {
      actions: hands.length > 0 && review,
    });
  });

  /** @param {View} ended */
  async function tell({ hand_number }) {
    const hand = (await fetchComparison(table.id, table.signal)).find(({ number }) => number === hand_number);
    if (!hand) return;
    const [first, again] = [hand.first, hand.again].map((sheet) => signed(margin(scene, sheet)));
    const words = t("coach.compare.told", { number: hand_number, first, again });
    const open = iconButton("chart", t("coach.compare.open"), () => opener.click());
    const close = iconButton("close", t("ui.close"), () => note.remove());
    fill(widget.panel, fill(note, h("p", {}, words), open, close));
    announce(words);
  }

  /** @param {TableMessage<View>} message */
  function show(message) {
    const { view } = message;
    if (view.sheets.length > scene.view.sheets.length) tell(view).catch(complain);
    if (view.phase === "play") note.remove();
    scene = sceneOf(message);
  }

  return { opener, show };
}
