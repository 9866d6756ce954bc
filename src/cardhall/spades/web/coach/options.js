/** Each choice's value: as a table, and as marks on the cards and bids themselves. */

import { h } from "../../../web/core/dom.js";
import { number, percent, signed, t } from "../../../web/core/i18n.js";
import { button, tableHead } from "../../../web/ui/controls.js";
import { smallPrint, termList } from "../../../web/ui/layout.js";
import { openWhyNot } from "./why-not.js";
import { cardsText, EQUAL_CHANCES, isAsGood, sameMove, signedPercent } from "./words.js";

/** @import { Marks, Move } from "../types.js" */
/** @import { Count, Hint, Option } from "../../coach/analysis/wire.py" */
/** @import { FindExample } from "./why-not.js" */
/** @import { Wording } from "./words.js" */
/** @typedef {Pick<Hint, "ask" | "best" | "options"> & Partial<Pick<Hint, "by_points" | "count">>} Advice a hint or a verdict */

/**
 * @param {Wording} wording
 * @param {Advice} advice
 * @param {FindExample} findExample
 * @param {{move: Move, label: string}[]} [notes] words to put beside some moves, whose reasons are then shown too
 */
export function optionsTable(wording, advice, findExample, notes = []) {
  const { ask, options, by_points, count } = advice;
  const [best] = options;
  const bids = options.some((option) => option.makes !== null);
  const columns = ["choice", ...(bids ? ["makes"] : []), "win", "points"];

  /** @param {Option} option */
  function rows(option) {
    const noted = notes.filter(({ move }) => option.equals.some((equal) => sameMove(equal, move)));
    const labels = [...(option === best ? [t("coach.grade.best")] : []), ...noted.map(({ label }) => label)];
    const gap = (/** @type {boolean} */ ranked, /** @type {string} */ text) =>
      option !== best &&
      ranked &&
      h("small", {}, option.worse ? "" : isAsGood(option) ? "≈ " : "~ ", text, " ");
    const whyNot = button(t("coach.why_not"), () => openWhyNot(wording, advice, option, findExample), {
      class: "small quiet coach-why-not",
      "aria-label": t("coach.why_not.title", { move: wording.move(ask, option.move) }),
    });
    const figures = h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        wording.chips(ask, ...option.equals),
        labels.map((label) => [" ", h("small", { class: "tag" }, label)]),
        option !== best && [" ", whyNot],
      ),
      bids && h("td", {}, option.makes === null ? "–" : percent(option.makes)),
      h(
        "td",
        {},
        gap(!rankedByPoints(advice, option), signedPercent(option.win - best.win)),
        h("b", {}, percent(option.win, 1)),
      ),
      h(
        "td",
        {},
        gap(rankedByPoints(advice, option), signed(option.points - best.points, 1)),
        signed(option.points, 1),
      ),
    );
    const reason = noted.length > 0 && wording.reason("reason", option.reason);
    return h(
      "tbody",
      { class: option === best ? "best" : option.worse ? "worse" : null },
      figures,
      reason && h("tr", {}, h("td", { colspan: columns.length }, reason)),
    );
  }

  const headings = columns.map((column) => t(`coach.column.${column}`));
  const table = h(
    "table",
    { class: "coach-options" },
    tableHead(t("coach.choices"), headings),
    options.map(rows),
  );
  const key = [
    t(wording.rules.partners ? "coach.choices.key" : "coach.choices.key.solo"),
    by_points && t("coach.by_points"),
  ];
  return h(
    "div",
    { class: "stack tight" },
    count && countList(count),
    table,
    smallPrint(key.filter(Boolean).join(" ")),
  );
}

/**
 * In a decided game points tell the choices apart, except for one that gives up a real chance.
 * @param {Advice} advice
 * @param {Option} option
 */
function rankedByPoints({ by_points, options: [best] }, option) {
  return Boolean(by_points) && best.win - option.win < EQUAL_CHANCES;
}

/** @param {Count} count */
function countList(count) {
  const about = {
    sure: cardsText(count.sure_cards) || t("coach.count.sure.about"),
    likely: cardsText(count.high_cards) || t("coach.count.likely.about"),
    ruffs: t("coach.count.ruffs.about"),
    length: t("coach.count.length.about"),
  };
  const parts = /** @type {const} */ (["sure", "likely", "ruffs", "length"]).map((name) => [
    t(`coach.count.${name}`),
    [h("b", {}, number(count[name], name === "sure" ? 0 : 1)), h("small", {}, about[name])],
  ]);
  return h(
    "div",
    { class: "coach-count" },
    h("b", {}, t("coach.count", { tricks: number(count.tricks, 1) })),
    termList(null, parts),
  );
}

/**
 * A card shows what it gives up, and a bid how often it is made.
 * @param {Advice} advice
 * @returns {Marks}
 */
export function marksFor(advice) {
  const { best, options } = advice;
  /** @type {Marks} */
  const marks = Object.fromEntries(
    [best].flat().map((move) => [move, { tone: "best", label: t("coach.grade.best") }]),
  );
  if (Array.isArray(best)) return marks;
  options.forEach((option, place) => {
    const gap = rankedByPoints(advice, option)
      ? signed(option.points - options[0].points)
      : signedPercent(option.win - options[0].win);
    const label =
      option.makes !== null
        ? percent(option.makes)
        : place === 0
          ? t("coach.grade.best")
          : isAsGood(option)
            ? "≈"
            : gap;
    for (const move of option.equals)
      marks[String(move)] = { label, tone: place === 0 ? "best" : isAsGood(option) ? "good" : "plain" };
  });
  return marks;
}
