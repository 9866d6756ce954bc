/** Reads a record from a file or from pasted text, asks which seat was the player's, and opens its review. */

import { api } from "../../../web/core/api.js";
import { fill, h, update } from "../../../web/core/dom.js";
import { number, t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { ensurePlayer, player } from "../../../web/core/session.js";
import { button, choice, field, form, submitButton } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { section, smallPrint } from "../../../web/ui/layout.js";
import { reasonFor } from "../../../web/ui/notices.js";
import { coachPage } from "./pages.js";

/** @import { RecordSummary } from "../../coach/study/wire.py" */

/** The server's limit on any request. A far larger file is refused here, before it is sent. */
const MAX_KB = 256;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await ensurePlayer();
  const result = h("div", { class: "coach-read", "aria-live": "polite" });
  let latest = new Blob();

  /**
   * @param {Blob} record
   * @param {string} source
   */
  async function read(record, source) {
    latest = record;
    const fault = (/** @type {string} */ reason) =>
      h(
        "div",
        { class: "panel stack tight" },
        h("h2", { class: "clip" }, source),
        h("p", { class: "fault" }, reason),
      );
    const shown =
      record.size > MAX_KB * 1024
        ? fault(t("error.file_too_big", { path: source, limit: MAX_KB }))
        : await api("POST /api/coach/records", { file: record }, signal).then(
            (summary) => seatForm(record, source, summary),
            (error) => signal.aborted || fault(reasonFor(error)),
          );
    if (record === latest && shown !== true) fill(result, shown).scrollIntoView({ block: "nearest" });
  }

  const pasted = h("textarea", {
    rows: 5,
    spellcheck: "false",
    placeholder: '{"format": "cardhall-spades", …}',
  });
  const readPasted = button(t("coach.import.read"), () =>
    read(new Blob([pasted.value]), t("coach.import.pasted")),
  );
  const source = section(
    t("coach.import.title"),
    h("p", { class: "muted" }, t("coach.import.about")),
    dropZone((file) => read(file, file.name)),
    h(
      "details",
      {},
      h("summary", {}, t("coach.import.paste")),
      h("div", { class: "stack" }, field(t("coach.import.text"), pasted), readPasted),
    ),
  );
  return coachPage(
    "import",
    h("div", { class: "columns coach-import", vars: { column: "380px" } }, source, result),
  );
}

/** @param {(file: File) => void} chosen */
function dropZone(chosen) {
  // The input covers the zone unseen, so the browser itself takes clicks, keys and dropped files.
  const input = h("input", { type: "file" });
  const zone = h(
    "label",
    { class: "coach-drop" },
    icon("upload"),
    h("b", {}, t("coach.import.choose")),
    smallPrint(t("coach.import.drop")),
    input,
  );
  const lit = (/** @type {boolean} */ on) => () => zone.classList.toggle("over", on);
  const onchange = () => {
    if (input.files?.[0]) chosen(input.files[0]);
    // The same file may be chosen again once it is mended.
    input.value = "";
  };
  update(input, { onchange, ondragenter: lit(true), ondragleave: lit(false), ondrop: lit(false) });
  return h("div", { class: "choice" }, zone);
}

/**
 * @param {Blob} record
 * @param {string} source
 * @param {RecordSummary} summary
 */
function seatForm(record, source, { players, hands, scores }) {
  const named = players.findIndex(({ name }) => name === player?.name);
  let seat = named < 0 ? null : named;
  // Each side has one score, so there are partners where there are fewer scores than players.
  const partnerOf = (/** @type {number} */ own) =>
    players.find((_, other) => other !== own && other % scores.length === own % scores.length);
  const seats = players.map(({ name }, value) => {
    const partner = partnerOf(value);
    return { value, label: name ?? "", hint: partner && t("coach.import.partner", { name: partner.name }) };
  });
  const nobody = { value: null, label: t("coach.import.nobody"), hint: t("coach.import.nobody.hint") };
  const open = async () =>
    go(`/coach/review/${(await api("POST /api/coach/games?seat", { seat, file: record })).id}`);
  const fields = form(
    open,
    h(
      "div",
      {},
      h("h2", { class: "clip" }, source),
      h(
        "p",
        { class: "muted" },
        t("coach.import.summary", { count: hands, scores: scores.map((score) => number(score)).join(" : ") }),
      ),
    ),
    choice(t("coach.import.seat"), [...seats, nobody], seat, (chosen) => (seat = chosen)),
    submitButton(t("coach.import.open")),
  );
  return h("div", { class: "panel" }, fields);
}
