/** A match's final scores, as its director enters them or its players send them in. */

import { Refusal } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { dropdown, field, form, submitButton } from "../../../web/ui/controls.js";

/** @import { Claim } from "../rules/views.py" */

/**
 * @param {string[]} names of the sides
 * @param {Claim} start
 * @param {string} verb
 * @param {(scores: number[], winner: number | null) => Promise<unknown>} send
 */
export function resultForm(names, start, verb, send) {
  // Plain text, since a phone's number keys have no minus sign.
  const inputs = names.map((_, side) =>
    h("input", { required: true, value: start.scores?.[side], autocomplete: "off" }),
  );
  const highest = Math.max(...(start.scores ?? []));
  const isPlain =
    start.scores?.filter((score) => score === highest).length === 1 &&
    start.scores[start.winner ?? -1] === highest;
  let winner = isPlain || !start.scores ? null : start.winner;
  const sides = names.map((name, side) => /** @type {[number | null, string]} */ ([side, name]));

  /** @type {(input: HTMLInputElement, side: number) => number} */
  function scoreOf({ value }, side) {
    const plain = value
      .normalize("NFKC")
      .replace(/[−–]/, "-")
      .replace(/\s|,(?=\d{3}\b)/g, "");
    if (!/^[+-]?\d{1,6}$/.test(plain))
      throw new Refusal("score", t("tournament.score.wrong", { name: names[side] }), 400);
    return Number(plain);
  }

  return form(
    () => send(inputs.map(scoreOf), winner),
    h(
      "div",
      { class: "columns", vars: { column: "120px" } },
      names.map((name, side) => field(name, inputs[side])),
    ),
    field(
      t("tournament.winner"),
      dropdown([[null, t("tournament.winner.higher")], ...sides], winner, (side) => (winner = side)),
    ),
    submitButton(verb),
  );
}
