/** A reviewed game's result, split into the luck of the deals, each seat's mistakes, and the rest. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { number, percent, signed, t } from "../../../web/core/i18n.js";
import { button, dataTable } from "../../../web/ui/controls.js";
import { plainSection, smallPrint } from "../../../web/ui/layout.js";
import { complain } from "../../../web/ui/notices.js";
import { analyse, withRetries } from "./analysis.js";

/** @import { Worth } from "../../coach/analysis/wire.py" */
/** @import { Split } from "../../coach/study/wire.py" */

/**
 * It is drawn once the review of the seat on show is whole.
 * @param {import("./replay.js").Replay} replay
 * @param {AbortSignal} signal
 */
export function luckPanel(replay, signal) {
  const element = h("div", { class: "coach-luck" });
  /** @type {Split | null} */
  let split = null;
  /** @type {number | null} */
  let asked = null;
  let progress = "";

  async function load() {
    const { seat } = replay;
    const game = { game_id: replay.study.id, seat };
    const found = await withRetries(() => api("GET /api/coach/games/{game_id}/luck", game, signal));
    if (seat === asked) draw((split = found));
  }

  async function reviewOthers() {
    const all = replay.study.sheets.length;
    for (const seat of split?.seats.flatMap((known, each) => (known ? [] : each)) ?? []) {
      const onProgress = (/** @type {{pending: number[]}} */ { pending }) => {
        progress = `${replay.players[seat].name} · ${t("coach.review.progress", { done: all - pending.length, all })}`;
        draw(split);
      };
      await analyse(replay.study.id, { seat, signal, onProgress }).finally(() => (progress = ""));
      await load();
    }
  }

  /** @param {Split | null} shown */
  function draw(shown) {
    const isPartial = shown?.seats.includes(null);
    render(
      element,
      () =>
        shown &&
        plainSection(
          t("coach.luck"),
          table(shown, replay),
          smallPrint(
            t("coach.luck.key", { start: percent(shown.start) }),
            " ",
            isPartial && t("coach.luck.key.unreviewed"),
          ),
          isPartial &&
            h(
              "div",
              { class: "row" },
              button(t("coach.luck.others"), reviewOthers, { class: "small" }),
              h("small", { role: "status" }, progress),
            ),
        ),
    );
  }

  replay.watch(() => {
    const seat = replay.review?.pending.length === 0 ? replay.seat : null;
    if (seat === asked) return;
    asked = seat;
    draw((split = null));
    if (seat !== null) load().catch(complain);
  });
  return element;
}

/**
 * Each hand of a duplicate game starts from 0-0, so it has only points.
 * @param {Split} split
 * @param {import("./replay.js").Replay} replay
 */
function table({ deals, seats, rest, result }, { players, study }) {
  const hasChances = !study.record.duplicate;
  /** @type {(label: string | Node, worth: Worth) => (string | Node)[]} */
  const row = (label, { win, points }) => [
    label,
    ...(hasChances ? [number(win, 0, { style: "percent", signDisplay: "exceptZero" })] : []),
    signed(points),
  ];
  const rows = [
    row(t("coach.luck.deals"), deals),
    ...seats.flatMap((worth, seat) => (worth ? [row(t("coach.luck.seat", players[seat]), worth)] : [])),
    row(t("coach.luck.rest"), rest),
    row(h("b", {}, t("coach.luck.result")), result),
  ];
  const columns = [...(hasChances ? ["win"] : []), "points"].map((name) => t(`coach.column.${name}`));
  return dataTable(t("coach.luck"), [h("span", { class: "sr-only" }, t("coach.luck")), ...columns], rows);
}
