/** Moves, reasons and verdicts, as the coach writes and says them. */

import { cardName } from "../../../web/cards/card.js";
import { h, stylesheets } from "../../../web/core/dom.js";
import { number, signed, t } from "../../../web/core/i18n.js";
import { sitterName } from "../../../web/table/seats.js";
import { deckOf } from "../deck.js";
import { partnerOf } from "../seating.js";
import { bidName, picksTotal } from "../words.js";

/** @import { Move, Scene } from "../types.js" */
/** @import { Made, Option, Reason, Sentence, Verdict } from "../../coach/analysis/wire.py" */
/** @import { Sitter } from "../../coach/study/wire.py" */
/** @typedef {Made["ask"]} Ask */

stylesheets(import.meta.url, "coach.css");

/** Mistakes by the least that each kind costs, with the marks of a chess score. */
const MISTAKES = /** @type {const} */ ([
  { name: "blunder", least: 0.06, sign: "??" },
  { name: "mistake", least: 0.02, sign: "?" },
  { name: "slip", least: 0, sign: "?!" },
]);

/** In a decided game, chances that are this close count as equal. */
export const EQUAL_CHANCES = 0.005;

/** The words that depend on a table's rules, or on who sits there. */
export class Wording {
  /** @param {Pick<Scene, "rules" | "players"> & Partial<Scene>} table with a view, as its seat's pad names the bids */
  constructor({ rules, players, view }) {
    const partner = view?.seat === undefined || view.seat === null ? null : partnerOf(rules, view.seat);
    const partnerBid = view?.phase === "bid" && partner !== null ? view.bids[partner] : null;
    this.partnerBid = picksTotal(rules, partnerBid) ? partnerBid : null;
    this.rules = rules;
    this.players = players;
    this.deck = deckOf(rules);
  }

  /**
   * @param {Ask} ask
   * @param {Move} move
   */
  move(ask, move) {
    if (move === false) return t("coach.look");
    if (move === true) return t("spades.blind_nil");
    if (typeof move === "number" && this.partnerBid && (move || !this.rules.nil_allowed))
      return t("spades.bid.with_total", { own: move, total: move + this.partnerBid });
    if (typeof move === "number") return bidName(move, ask === "blind", this.rules);
    return this.deck.sorted([move].flat()).map(this.deck.name).join(", ");
  }

  /**
   * @param {Ask} ask
   * @param {Move[]} moves shown in a line of text
   */
  chips(ask, ...moves) {
    const chip = (/** @type {Move} */ move) =>
      typeof move === "string"
        ? this.deck.chip(move)
        : h("span", { class: "card-chip coach-call" }, this.move(ask, move));
    return h("span", { class: "coach-chips" }, moves.flat().map(chip));
  }

  /**
   * @param {"reason" | "why"} side against a worse choice, or for the best
   * @param {Reason | null} reason
   */
  reason(side, reason) {
    return [reason, reason?.also].flatMap((one) => (one ? this.sentence(side, one) : [])).join(" ");
  }

  /**
   * The case against a choice other than the best: its reason, or else what it costs.
   * @param {import("./options.js").Advice} advice
   * @param {Option} option
   */
  against({ options: [best], by_points }, option) {
    const { reason, win, points, worse } = option;
    if (!worse) return t(isAsGood(option) ? "coach.why_not.close" : "coach.why_not.unsure");
    const cost = { win_loss: Math.max(best.win - win, 0), loss: best.points - points, by_points };
    return this.reason("reason", reason) || costText(cost);
  }

  /**
   * Its values read well enough as they are, but better with names for seats, suits, jokers and a nil.
   * @param {"reason" | "why"} side
   * @param {Sentence} sentence
   */
  sentence(side, { code, values }) {
    const worded = Object.entries(values).map(([name, value]) => {
      if (name === "who") return [name, this.players[Number(values.seat)].name];
      if (name === "suit") return [name, t(`suit.${"CDHS"["♣♦♥♠".indexOf(String(value))]}`)];
      if (typeof value === "string") return [name, cardsText(value)];
      return [
        name,
        name === "bid" || name === "best" ? this.move("bid", value) : String(value).replace("-", "−"),
      ];
    });
    const text = t(`${side}.${code}`, Object.fromEntries(worded));
    // A joker's name may begin the sentence.
    return /^\p{Ll}+ joker/u.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  }
}

/** @param {string} cards as a reason writes them, such as "♠A BJ" */
export function cardsText(cards) {
  // The variation selector keeps a phone from drawing a suit as an emoji.
  return cards
    .replace(/([BL]J) /g, "$1, ")
    .replace(/[BL]J/g, cardName)
    .replace(/[♣♦♥♠]/g, "$&\ufe0e");
}

/**
 * @param {Move} first
 * @param {Move} second
 */
export function sameMove(first, second) {
  return String([first].flat().sort()) === String([second].flat().sort());
}

/** @param {Pick<Made, "ask" | "trick">} move */
export function placeName({ ask, trick }) {
  return t(`coach.place.${ask}`, { trick });
}

/** @param {Option} option a review of 0.2.0 says only whether it is worse */
export const isAsGood = ({ worse, as_good = !worse }) => as_good;

/** @param {Reason | null} reason whether it is no more than what a choice costs */
export const namesNoCause = (reason) => reason !== null && ["chances", "points"].includes(reason.code);

/** @param {Verdict} verdict */
export function playedOption({ options, move }) {
  return /** @type {Option} */ (options.find(({ equals }) => equals.some((equal) => sameMove(equal, move))));
}

/** @param {Verdict} verdict */
export function gradeOf(verdict) {
  const { mistake, win_loss, cost = win_loss, move, best } = verdict;
  const other = isAsGood(playedOption(verdict))
    ? { name: "close", sign: "≈" }
    : { name: "unsure", sign: "~" };
  const sound = sameMove(move, best) ? { name: "best", sign: "✓" } : other;
  return (mistake && MISTAKES.find(({ least }) => cost >= least)) || sound;
}

/** @param {Verdict} verdict */
export function gradeTag(verdict) {
  const { name, sign } = gradeOf(verdict);
  return h(
    "span",
    { class: "coach-grade", "data-grade": name },
    h("b", { "aria-hidden": true }, sign),
    t(`coach.grade.${name}`),
  );
}

/** @param {Verdict} verdict its grade's sign alone */
export function gradeSign(verdict) {
  const { name, sign } = gradeOf(verdict);
  return h(
    "b",
    { class: "coach-sign", "data-grade": name, role: "img", "aria-label": t(`coach.grade.${name}`) },
    sign,
  );
}

/** Marks the card that led a trick. */
export function leadSign() {
  return h("span", { class: "coach-lead", role: "img", "aria-label": t("coach.lead") });
}

/** @param {{win_loss: number, loss: number, by_points?: boolean}} given up against the best choice */
export function costText({ win_loss, loss, by_points }) {
  const points = signed(-loss, 1);
  return by_points && win_loss < EQUAL_CHANCES
    ? t("coach.cost.points", { points })
    : t("coach.cost", { win: signedPercent(-win_loss), points });
}

/** @param {number} fraction a change in a chance, kept short enough to lie on a card */
export function signedPercent(fraction) {
  // A difference of two chances must round as the server's figure for it does.
  return number(Math.round(1000 * fraction) / 1000, Math.abs(fraction) < 0.0995 ? 1 : 0, {
    style: "percent",
    signDisplay: "exceptZero",
  });
}

/** @param {Sitter[]} sitters as a scene names them */
export function playersOf(sitters) {
  return sitters.map((sitter, seat) => ({ name: sitterName(sitter, seat), bot: sitter.bot }));
}
