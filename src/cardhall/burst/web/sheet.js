/** The paper sheet. */

import { h, render, stylesheets, svg } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { termList } from "../../web/ui/layout.js";
import { trackSign } from "./themes.js";
import {
  hasTokens,
  inLanguage,
  miniCard,
  needsWords,
  paysItsTotal,
  rankOf,
  roleName,
  roleOf,
  roleWords,
  rowWords,
  starburst,
  trackName,
} from "./words.js";

/** @import { Basket } from "./basket.js" */
/** @import { Bonus, Player, Row, Rules, Track } from "../hosting/wire.py" */

stylesheets(import.meta.url, "tracks.css", "sheet.css");

/**
 * @typedef {object} Writing what is on a sheet
 * @property {string} name
 * @property {Player} player
 * @property {Row[]} rows
 * @property {number | null} round the one being played
 * @property {number[]} [pencilled] boxes chosen on each track, but not yet confirmed
 * @property {Basket | null} [basket] given while the boxes may be ticked
 */

/**
 * @param {Rules} rules
 * @param {(track: number, box: number) => void} [picked]
 */
export function paperSheet(rules, picked) {
  const element = h("div", { class: "burst-sheet paper" });
  const longest = Math.max(...rules.tracks.map(({ boxes }) => boxes.length));

  /** @param {Writing} writing */
  function build({ name, player, rows, round, basket, pencilled }) {
    pencilled ??= Array.isArray(player.answer) ? player.answer : [];
    const counts = player.ticks.map((count, track) => count + (pencilled[track] ?? 0));
    const rounds = Array.from({ length: rules.rounds }, (_, index) =>
      h(
        "li",
        { "aria-current": index + 1 === round ? "step" : null },
        roundCell(rules, index + 1, rows[index]),
      ),
    );
    const tracks = rules.tracks.map((track, index) => {
      const boxes = track.boxes.map((_, box) =>
        boxButton(track, box, trackSign(rules, index), {
          class: ["burst-box", box < counts[index] && box >= player.ticks[index] && "pencilled"],
          "aria-checked": box < counts[index],
          disabled: !basket?.reaches(index, box),
          onclick: () => picked?.(index, box),
        }),
      );
      return trackRow(track, boxes);
    });
    const look = ["burst-rounds plain", rules.rounds > 8 && "long"];
    const bonuses = rules.bonuses?.map((bonus) => bonusLine(rules, bonus, counts));
    return [
      h("div", { class: "burst-sheet-head" }, heading(rules, name, player)),
      h("ol", { class: look, "aria-label": t("burst.rounds"), vars: { rounds: rules.rounds } }, rounds),
      h("div", { class: "burst-tracks", vars: { boxes: Math.min(7, Math.max(5, longest)) } }, tracks),
      bonuses && h("ul", { class: "burst-bonuses plain" }, bonuses),
      key(rules),
      payoutStrip(rules),
    ];
  }

  /** @param {Writing} writing */
  function draw(writing) {
    render(element, () => build(writing)).classList.toggle("buying", Boolean(writing.basket));
  }

  const firstOpenBox = () => [...element.querySelectorAll("button")].find((box) => !box.disabled);
  return { element, draw, firstOpenBox };
}

/**
 * @param {Rules} rules
 * @param {string} name
 * @param {Player} player
 */
function heading(rules, name, player) {
  const role = roleOf(rules, player.role);
  const figure = (/** @type {string} */ kind, /** @type {number} */ value) =>
    h("div", { class: `burst-${kind}` }, h("dt", {}, t(`burst.figure.${kind}`)), h("dd", {}, value));
  return [
    h("p", { class: "burst-owner clip" }, name),
    h(
      "dl",
      {},
      figure("limit", player.limit),
      figure("bust", player.bust_points),
      hasTokens(rules, "insurance") && figure("insurance", player.tokens),
      hasTokens(rules, "peek") && figure("peek", player.peeks),
      figure("score", player.score),
    ),
    role && h("p", { class: "burst-own-role" }, h("b", {}, roleName(role)), " ", roleWords(role)),
  ];
}

/**
 * @param {Rules} rules
 * @param {Bonus} bonus
 * @param {number[]} counts the boxes on each track
 */
function bonusLine(rules, bonus, counts) {
  const earned = rules.tracks.every(
    ({ id }, track) => !Object.hasOwn(bonus.needs, id) || counts[track] >= bonus.needs[id],
  );
  return h(
    "li",
    { class: ["burst-score", earned && "earned"] },
    h("span", {}, bonus.name && h("b", {}, inLanguage(bonus.name), " "), needsWords(rules, bonus)),
    h("b", {}, earned && "✓ ", `★${bonus.score}`),
  );
}

/** @param {Rules} rules */
function key({ exact_bonus, top_bonus }) {
  return h(
    "p",
    { class: "burst-key" },
    h("span", {}, t("burst.key.cost")),
    exact_bonus && h("span", {}, t("burst.key.exact", { count: exact_bonus })),
    top_bonus && h("span", {}, t("burst.key.top", { count: top_bonus })),
  );
}

/**
 * @param {Rules} rules
 * @param {number} round
 * @param {Row | undefined} row
 */
function roundCell(rules, round, row) {
  const cards = rules.add[round] ?? [];
  const written = row && row.total !== null;
  const spoken = [
    t("burst.round", { round }),
    cards.length > 0 && t("burst.joins", { cards: cards.map(rankOf).join(", ") }),
    written && rowWords(row),
  ];
  const added =
    cards.length > 0 && h("span", { class: "burst-joins" }, "+", miniCard(cards[0]), cards.length > 1 && "…");
  return [
    h("span", { class: "sr-only" }, spoken.filter(Boolean).join(" ")),
    h("span", { class: "burst-round-head", "aria-hidden": true }, h("b", {}, round), added),
    h(
      "span",
      { class: ["burst-written", row?.bust && "bust", row?.insured && "insured"], "aria-hidden": true },
      written && [row.bust && starburst(), h("span", {}, row.total)],
    ),
    h("span", { class: "burst-earned", "aria-hidden": true }, written && t("burst.earned", row)),
  ];
}

/**
 * @param {Track} track
 * @param {HTMLElement[]} boxes
 */
function trackRow(track, boxes) {
  const name = trackName(track);
  return h(
    "div",
    { class: `burst-track burst-${track.effect}`, role: "group", "aria-label": name },
    h("p", {}, h("b", { title: name }, name), h("small", {}, t(`burst.effect.${track.effect}`))),
    h("div", { class: "burst-boxes" }, boxes),
  );
}

/**
 * @param {Track} track
 * @param {number} box
 * @param {Element | false} sign
 * @param {import("../../web/core/dom.js").Props} props
 */
function boxButton(track, box, sign, props) {
  const [cost, gain] = track.boxes[box];
  const label = t(`burst.box.${track.effect}`, { track: trackName(track), box: box + 1, cost, gain });
  return h(
    "button",
    { type: "button", role: "checkbox", "aria-label": label, ...props },
    h("span", { class: "burst-cost" }, cost),
    h("span", { class: "burst-gain" }, track.effect === "score" ? "★" : "+", gain),
    sign,
    svg(
      "svg",
      { class: "burst-tick", viewBox: "0 0 40 40", "aria-hidden": true },
      svg("path", { d: "M8 21c4 2 6 6 8 10C20 20 28 10 37 4", pathLength: 1 }),
    ),
  );
}

/** @param {Rules} rules */
function payoutStrip(rules) {
  const { payout } = rules;
  const top = payout.length;
  if (paysItsTotal(rules)) return h("p", { class: "burst-payout usual" }, t("burst.pays_total", { top }));
  const cell = (/** @type {number[]} */ [total, points], /** @type {number} */ index) => {
    const end = index + 1 < top ? payout[index + 1][0] - 1 : null;
    const span = end === null ? `${total}+` : end === total ? total : `${total}–${end}`;
    return [span, points];
  };
  return h(
    "div",
    { class: "burst-payout" },
    h("p", {}, t("burst.payouts")),
    termList(null, payout.map(cell)),
  );
}
