/** From a replay to a table of bots: on from the position on show, or the same deal from the start. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { usualTable } from "../usual.js";
import { levelChoice, openTable } from "../../../web/table/setup.js";
import { button } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { placeName } from "./words.js";

/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
export function practiceButtons(replay) {
  // The seat's own move is taken back, since it is the one that the player wants to try differently.
  const resumesAt = () => replay.move - Number(replay.frame.made?.seat === replay.seat);
  const onward = button([icon("play"), t("coach.play_on")], () => offer(replay, resumesAt()), {
    class: "primary",
  });
  replay.watch(() => (onward.disabled = resumesAt() === replay.frames.length - 1));
  return h(
    "div",
    { class: "coach-actions actions" },
    onward,
    button([icon("again"), t("coach.play_again")], () => offer(replay, 0)),
  );
}

/**
 * @param {Replay} replay
 * @param {number} moves how many of the hand's moves stand
 */
function offer(replay, moves) {
  const { study, seat, hand, players, frames } = replay;
  let level = study.players.find(({ bot }) => bot)?.bot ?? usualTable().level;
  const next = frames[moves + 1].made;
  const place = `${t("spades.hand", { number: replay.numberOf() })} · ${next && moves > 0 ? placeName(next) : t("coach.place.deal")}`;
  const start = () => {
    const seats = players.map((_, other) => (other === seat ? "me" : level));
    return openTable({ game: "spades", seats, from: { record: study.record, hand, moves } });
  };
  const content = h(
    "div",
    { class: "stack" },
    h("p", {}, h("b", {}, place), h("br"), t("coach.practice.about", { name: players[seat].name })),
    levelChoice("spades", level, (chosen) => (level = chosen)),
  );
  const actions = button(t("coach.practice.start"), start, { class: "primary", autofocus: true });
  openDialog(t(moves > 0 ? "coach.play_on" : "coach.play_again"), content, { actions });
}
