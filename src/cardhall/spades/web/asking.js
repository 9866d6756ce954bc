/** The pad on the cloth where a player bids, chooses whether to bid blind, or confirms a pass. */

import { h, render } from "../../web/core/dom.js";
import { number, t } from "../../web/core/i18n.js";
import { button, dropdown, uniqueId } from "../../web/ui/controls.js";
import { deckOf } from "./deck.js";
import { partnerOf } from "./seating.js";
import { bidName, picksTotal } from "./words.js";

/** @import { Move, Scene } from "./types.js" */
/** @typedef {(move: Move) => void} Answer */

/** With this few to choose from, the bids that are not allowed are left off the pad. */
const FEW_BIDS = 2;

export class Pad {
  element = h("div", { class: "sp-pad", hidden: true });
  /** @type {{hand: number, bid: number} | null} chosen, but not yet confirmed */
  #chosen = null;
  #answer;
  #changed;

  /**
   * @param {Answer} answer
   * @param {() => void} changed called when the pad needs drawing again
   */
  constructor(answer, changed) {
    this.#answer = answer;
    this.#changed = changed;
  }

  /**
   * @param {Scene} scene
   * @param {string[]} picked cards raised in the hand
   */
  draw(scene, picked) {
    const { phase, legal, count, hand_number: hand } = scene.view;
    const asked = scene.active && legal.length > 0 && phase !== "play" ? phase : null;
    if (asked !== "bid" || this.#chosen?.hand !== hand || !legal.includes(this.#chosen.bid))
      this.#chosen = null;
    const choose = (/** @type {number} */ bid) => {
      this.#chosen = { hand, bid };
      this.#changed();
    };
    render(this.element, () => {
      if (!asked) return null;
      if (asked === "blind") return blindChoice(scene, this.#answer);
      if (asked === "bid") return bidForm(scene, this.#chosen?.bid, choose, this.#answer);
      const ready = { class: "primary", disabled: picked.length !== count };
      return [
        h("p", {}, passAdvice(scene)),
        button(t("spades.pass", { count }), () => this.#answer(picked), ready),
      ];
    });
    this.element.hidden = !asked;
  }

  /** @returns {boolean} whether the pad had anything to take the focus */
  focus() {
    const first = /** @type {HTMLElement | null} */ (
      this.element.querySelector(":checked") ?? this.element.querySelector("[data-first]")
    );
    first?.focus({ preventScroll: true });
    return first !== null;
  }
}

/** @param {Scene} scene */
function passAdvice({ view }) {
  const ownNil = view.bids[view.seat ?? 0] === 0;
  return t(ownNil ? "spades.pass.nil" : "spades.pass.partner");
}

/**
 * @param {Scene} scene
 * @param {Answer} answer
 */
function blindChoice({ view, rules }, answer) {
  const contracts = view.legal.filter((move) => typeof move === "number");
  const [hasNil, [least], several] = [view.legal.includes(true), contracts, contracts.length > 1];
  const stakes = [
    hasNil && t("spades.blind.nil.stake", { points: number(rules.blind_nil) }),
    least && t(several ? "spades.blind.contracts.stake" : "spades.blind.contract.stake", { count: least }),
  ].filter(Boolean);
  const offer = (/** @type {string} */ label, /** @type {Move} */ move) =>
    button(label, () => answer(move), { "data-move": String(move) });
  const bids = [
    hasNil && offer(t("spades.blind.nil"), true),
    several
      ? blindContracts(contracts, answer)
      : least && offer(t("spades.blind.contract", { count: least }), least),
  ];
  const id = uniqueId();
  const look = { class: "primary", "data-move": "false", "data-first": true, "aria-describedby": id };
  return [
    h("p", { id }, [...stakes, t("spades.blind.once")].join(" ")),
    h(
      "div",
      { class: "sp-answers" },
      bids,
      button(t("spades.blind.look"), () => answer(false), look),
    ),
  ];
}

/**
 * @param {number[]} contracts
 * @param {Answer} answer
 */
function blindContracts(contracts, answer) {
  const onsubmit = (/** @type {Event & {currentTarget: HTMLFormElement}} */ event) => {
    event.preventDefault();
    answer(Number(event.currentTarget.contract.value));
  };
  const props = { name: "contract", "aria-label": t("spades.option.blind_bid") };
  return h(
    "form",
    { class: "sp-blind", onsubmit },
    dropdown(
      contracts.map((count) => [count, count]),
      contracts[0],
      undefined,
      props,
    ),
    h("button", { class: "button", "data-move": contracts[0] }, t("spades.blind.chosen")),
  );
}

/**
 * A bid is chosen and then confirmed, since among people there is no taking it back.
 * @param {Scene} scene
 * @param {number | undefined} picked
 * @param {(bid: number) => void} choose
 * @param {Answer} answer
 */
function bidForm({ view, rules }, picked, choose, answer) {
  const name = uniqueId();
  const legal = /** @type {number[]} */ (view.legal);
  const chosen = legal.length === 1 ? legal[0] : picked;
  const partner = partnerOf(rules, view.seat ?? 0);
  const partnerBid = partner === null ? null : view.bids[partner];
  const inTotals = picksTotal(rules, partnerBid);
  const nameOf = (/** @type {number} */ bid) =>
    inTotals && (bid || !rules.nil_allowed) ? String(bid + (partnerBid ?? 0)) : bidName(bid, false, rules);
  const question = inTotals ? t("spades.bid.ask.total", { bid: partnerBid }) : bidQuestion(rules, partnerBid);
  const addsUp = chosen !== undefined && partnerBid !== null && legal.length > 1;
  const sum =
    addsUp &&
    (inTotals
      ? t("spades.bid.share", { bid: partnerBid, own: chosen })
      : t("spades.bid.contract", { count: partnerBid + chosen }));
  const note = h("span", {}, sum || question);
  const confirm = h(
    "button",
    { class: "button primary", disabled: chosen === undefined },
    chosen === undefined ? t("spades.bid.choose") : t("spades.bid.confirm", { bid: nameOf(chosen) }),
  );
  const every = Array.from(
    { length: deckOf(rules).handSize + 1 - ((inTotals && partnerBid) || 0) },
    (_, bid) => bid,
  );
  const shown = legal.length <= FEW_BIDS ? legal : every;

  /**
   * The pad opens with the focus on no bid, so that none looks chosen. An arrow goes to the first.
   * @param {KeyboardEvent & {currentTarget: HTMLElement}} event
   */
  function enter(event) {
    if (event.target !== event.currentTarget || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("input")[shown.indexOf(legal.find(Boolean) ?? legal[0])].focus();
  }

  const labels = shown.map((bid) => {
    const [disabled, pick] = [!legal.includes(bid), () => choose(bid)];
    const state = { disabled, checked: bid === chosen };
    const radio = h("input", { type: "radio", name, value: bid, ...state, onchange: pick, onfocus: pick });
    // A bid that is not allowed is sent all the same, so that the server says why.
    const onclick = disabled && (() => answer(bid));
    const look = bid === 0 && rules.nil_allowed ? "nil" : null;
    return h("label", { "data-move": bid, class: look, onclick }, radio, nameOf(bid));
  });
  const columns = shown === every ? Math.ceil(every.length / 2) : shown.length;
  const group = { role: "radiogroup", "aria-label": question, tabindex: -1, "data-first": true };
  const bids = h("div", { class: "sp-bids choice", ...group, vars: { columns }, onkeydown: enter }, labels);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (chosen !== undefined) answer(chosen);
  };
  return h("form", { onsubmit }, bids, h("div", { class: "sp-confirm between" }, note, confirm));
}

/**
 * @param {Scene["rules"]} rules
 * @param {number | null} partnerBid
 */
function bidQuestion(rules, partnerBid) {
  const bySpades = rules.bidding === "whiz" || rules.bidding === "mirror";
  if (partnerBid === null || bySpades) return t(`spades.bid.ask.${rules.bidding}`);
  const mustBeNil = rules.bidding === "suicide" && partnerBid > 0;
  return t(mustBeNil ? "spades.bid.forced_nil" : "spades.bid.partner", {
    bid: bidName(partnerBid, false, rules),
  });
}
