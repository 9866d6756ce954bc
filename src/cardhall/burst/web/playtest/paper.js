/** Typing in a game that was played on paper. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { ensurePlayer, hall } from "../../../web/core/session.js";
import { button, field, form, submitButton } from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { toast } from "../../../web/ui/notices.js";
import { trackName } from "../words.js";
import { remarkFields } from "./remark.js";

/** @import { Rules } from "../../hosting/wire.py" */

/** @param {import("../../../web/core/dom.js").Props} [props] */
const numberInput = (props) => h("input", { type: "number", inputmode: "numeric", min: 0, ...props });

/**
 * @param {Rules} rules
 * @param {number} number from 1
 */
function sheetFields({ tracks, rounds }, number) {
  const [score, busts] = [numberInput({ required: number === 1 }), numberInput({ max: rounds })];
  const stops = h("input", { autocomplete: "off", pattern: "[0-9０-９,，、\\s]*" });
  const boxes = tracks.map((track) => numberInput({ max: track.boxes.length }));
  const all = [score, busts, stops, ...boxes];
  const element = h(
    "fieldset",
    {
      class: "stack tight",
      oninput: () => (score.required = number === 1 || all.some(({ value }) => value)),
    },
    h("legend", {}, h("b", {}, t("burst.playtest.player", { number }))),
    h(
      "div",
      { class: "burst-names" },
      field(t("burst.figure.score"), score),
      field(t("burst.end.busts"), busts),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("burst.playtest.more")),
      field(t("burst.playtest.stops_typed"), stops, t("burst.playtest.stops_typed.hint")),
      h(
        "div",
        { class: "burst-names" },
        tracks.map((track, place) =>
          field(t("burst.playtest.boxes_on", { track: trackName(track) }), boxes[place]),
        ),
      ),
    ),
  );
  const read = () => ({
    score: Number(score.value),
    ...(busts.value && { busts: Number(busts.value) }),
    ...(stops.value.trim() && { stops: stops.value.normalize("NFKC").match(/\d+/g)?.map(Number) }),
    ...(boxes.some(({ value }) => value) && { boxes: boxes.map(({ value }) => Number(value)) }),
  });
  return { element, read, isFilled: () => score.value !== "" };
}

/**
 * @param {string} playtest_id
 * @param {Rules} rules
 */
export function paperDialog(playtest_id, rules) {
  const key = String(Math.random());
  const sheets = [sheetFields(rules, 1)];
  const list = h("div", { class: "stack" }, sheets[0].element);
  const minutes = numberInput({ min: 1, max: 1000 });
  const { fields, remark } = remarkFields();

  function addPlayer() {
    const sheet = sheetFields(rules, sheets.length + 1);
    more.hidden = sheets.push(sheet) >= hall.games.burst.max_seats;
    list.append(sheet.element);
    sheet.element.querySelector("input")?.focus();
  }

  async function send() {
    await ensurePlayer();
    const filled = sheets.filter((sheet) => sheet.isFilled()).map((sheet) => sheet.read());
    const game = { sheets: filled, minutes: Number(minutes.value) || null, ...remark() };
    await api("POST /api/burst/playtests/{playtest_id}/games", { playtest_id, key, ...game });
    dialog.close();
    await dialog.closed;
    toast(t("burst.playtest.thanks"));
  }

  const more = button([icon("plus"), t("burst.playtest.add_player")], addPlayer, { class: "small" });
  const length = field(t("burst.place.minutes"), minutes);
  const content = form(send, list, more, length, fields, submitButton(t("burst.playtest.send")));
  const dialog = openDialog(t("burst.playtest.paper"), content);
}
