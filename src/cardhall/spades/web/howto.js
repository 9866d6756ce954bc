/** How to play, under the rules that the address gives: a table's own, a preset's, or else the standard ones. */

import { cardBack } from "../../web/cards/card.js";
import { fill, h, stylesheets } from "../../web/core/dom.js";
import { list, number, signed, t } from "../../web/core/i18n.js";
import { replacePath } from "../../web/core/router.js";
import { avatar } from "../../web/ui/avatar.js";
import { button, dropdown, field } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { deckOf } from "./deck.js";
import { inDuplicate, presetOf, presets, readRules } from "./presets.js";
import { placeOf, seatsOf, sideLook, sideOfSeat } from "./seating.js";
import { howToPath } from "./summary.js";
import { quickStart, usualTable } from "./usual.js";

/** @import { Child } from "../../web/core/dom.js" */
/** @import { Rules } from "./types.js" */

stylesheets(import.meta.url, "howto.css", "sides.css");

/**
 * No picture shows a two or a three, which some packs promote or take out.
 * @type {[tip: string, cards: string, holds: (rules: Rules) => boolean][]}
 */
const TIPS = [
  ["low", "KH 4H", (rules) => rules.bidding === "free" && rules.bag_points >= 0],
  ["shed", "QD JD", (rules) => rules.bag_penalty > rules.bag_limit * rules.bag_points],
  ["nil", "8C 9C TC", (rules) => rules.nil_allowed && rules.bidding !== "mirror"],
  ["voids", "4S 5D", (rules) => rules.partners],
  ["attack", "4H 5H", (rules) => rules.nil_allowed],
  ["protect", "AH KS", (rules) => rules.nil_allowed && rules.partners],
];

/** @param {import("../../web/core/router.js").Visit} visit */
export function page({ query }) {
  const given = rulesIn(query);
  const names = [...Object.keys(presets), ...(presetOf(given) === "custom" ? ["custom"] : [])];
  const picker = dropdown(
    names.map((name) => [name, t(`spades.preset.${name}`)]),
    presetOf(given),
    (name) => {
      const rules = presets[name] ?? given;
      replacePath(howToPath(rules));
      fill(body, explanation(rules));
    },
  );
  const body = h("div", { class: "howto-body stack" }, explanation(given, query.has("duplicate")));
  const head = h(
    "div",
    { class: "row spread" },
    h("h1", {}, t("howto.title")),
    field(t("setup.rules"), picker),
  );
  return { title: t("howto.title"), content: h("div", { class: "page" }, head, body) };
}

/** @param {URLSearchParams} query */
function rulesIn(query) {
  try {
    return readRules(JSON.parse(query.get("rules") ?? "{}"));
  } catch {
    return presets.standard;
  }
}

/**
 * @param {Rules} given
 * @param {boolean} [duplicate]
 */
function explanation(given, duplicate = false) {
  const rules = duplicate ? inDuplicate(given) : given;
  const topics = [company, pack, bidding, following, trumps, scoring, nil, blind];
  const tips = TIPS.filter(([, , holds]) => holds(rules)).map(([tip, cards]) =>
    h(
      "li",
      { class: "howto-tip panel" },
      spread(rules, cards),
      h("div", {}, h("h3", {}, t(`howto.tip.${tip}`)), h("p", {}, t(`howto.tip.${tip}.text`))),
    ),
  );
  const play = () => quickStart({ ...usualTable(), rules: given });
  return [
    h(
      "ol",
      { class: "columns plain" },
      topics.map((topic) => topic(rules, duplicate)),
    ),
    tips.length > 0 && [h("h2", {}, t("howto.tips")), h("ul", { class: "columns plain" }, tips)],
    h("h2", {}, t("howto.keys")),
    h("p", { class: "muted" }, t("howto.keys.text")),
    h("div", { class: "row" }, button([icon("play"), t("home.play.spades")], play, { class: "primary big" })),
  ];
}

/**
 * @param {string} topic
 * @param {Child} picture
 * @param {(string | false)[]} sentences
 */
function step(topic, picture, sentences) {
  return h(
    "li",
    { class: "howto-step panel" },
    h("figure", { class: "felt" }, picture, h("figcaption", {}, t(`howto.${topic}.caption`))),
    h("div", {}, h("h2", {}, t(`howto.${topic}`)), h("p", {}, sentences.filter(Boolean).join(" "))),
  );
}

/**
 * @param {string} key
 * @param {number | null} count
 * @param {Record<string, unknown>} [values]
 */
function counted(key, count, values = {}) {
  return t(`howto.${key}`, { count: count === 1 ? 1 : number(count ?? 0), ...values });
}

/**
 * @param {Rules} rules
 * @param {string} cards a star marks those to pick out, as in "AS* 4D"
 */
function spread(rules, cards) {
  const lay = (/** @type {string} */ card) =>
    h("span", { class: card.endsWith("*") ? "howto-picked" : null }, deckOf(rules).face(card.slice(0, 2)));
  return h("div", { class: "howto-cards" }, cards.split(" ").map(lay));
}

/**
 * @param {Rules} rules
 * @param {string} cards of which as many are shown as there are players
 */
function trick(rules, cards) {
  return spread(rules, cards.split(" ").slice(0, rules.players).join(" "));
}

/**
 * @param {Rules} rules
 * @param {boolean} duplicate
 */
function company(rules, duplicate) {
  const scene = { view: { seat: 0, sheets: [], winner: null }, rules, players: [] };
  const seats = seatsOf(rules).map((seat) => {
    const side = sideOfSeat(rules, seat);
    const who = t(`howto.${seat === 0 ? "you" : side === 0 ? "partner" : "opponent"}`);
    return h(
      "span",
      { class: [sideLook(scene, side), placeOf(scene, seat)] },
      avatar(who, { bot: seat > 0 ? "regular" : null }),
      who,
    );
  });
  const topic = rules.partners ? "teams" : "alone";
  return step(topic, h("div", { class: "howto-seats" }, seats), [
    t(`howto.${topic}.text`, { players: rules.players }),
    counted("cards", deckOf(rules).handSize),
    ...rules.misdeal.map((kind) => t(`howto.misdeal.${kind}`)),
    ...(duplicate ? [t("howto.end.duplicate")] : ending(rules)),
  ]);
}

/** @param {Rules} rules */
function ending(rules) {
  return [
    counted("end.target", rules.target),
    rules.losing_score !== null && counted("end.losing_score", rules.losing_score),
    rules.max_hands !== null && counted("end.max_hands", rules.max_hands),
    t("howto.end.highest"),
    rules.set_limit !== null && counted("end.set_limit", rules.set_limit),
    rules.sets_running_limit !== null && counted("end.sets_running_limit", rules.sets_running_limit),
    (rules.set_limit ?? rules.sets_running_limit) !== null &&
      t(rules.partners ? "howto.end.out" : "howto.end.out.alone"),
    rules.boston_wins && t("howto.end.boston"),
  ];
}

/** @param {Rules} rules */
function pack(rules) {
  const { promoted, removed } = deckOf(rules);
  const named = (/** @type {readonly string[]} */ cards) => cards.map(deckOf(presets.standard).name);
  const taken = removed.length > 0 && t("howto.pack.removed", { cards: list(named(removed)) });
  if (promoted.length === 0) return taken && step("short_pack", spread(rules, removed.join(" ")), [taken]);
  return step("pack", spread(rules, [...promoted, "AS"].join(" ")), [
    t("howto.pack.text", { cards: named(promoted).join(", ") }),
    promoted.some((card) => card[0] === "2" && card !== "2S") && t("howto.pack.twos"),
    taken,
  ]);
}

/** @param {Rules} rules */
function bidding(rules) {
  const { bidding: kind, partners, min_team_bid: least } = rules;
  const bySpades = kind === "whiz" || kind === "mirror";
  const cards = { free: "4D 9D 6C AC* 5H 8H KS* AS*", suicide: "4D AD* 6C AC* 5H 8H KS* AS*" };
  const picture = spread(
    rules,
    bySpades ? "4D 9D 6C AC 8H 4S* 7S* QS*" : cards[kind === "free" ? kind : "suicide"],
  );
  return step(`bid.${kind}`, picture, [
    t(`howto.bid.${kind}.text`),
    t(partners ? "howto.bid.team" : "howto.bid.alone"),
    least > 0 && counted(partners ? "bid.least" : "bid.least.alone", least),
    least > 0 &&
      partners &&
      rules.nil_allowed &&
      t(`howto.bid.least.${rules.min_bid_with_nil ? "with" : "but"}_nil`),
    rules.teams_bid_in_turn && t("howto.bid.in_turn"),
    !rules.nil_allowed && t("howto.bid.no_nil"),
    rules.first_hand_bids_itself && t("howto.bid.first_hand"),
  ]);
}

/** @param {Rules} rules */
function following(rules) {
  return step("follow", trick(rules, "JC* KD 9C TC"), [
    t("howto.follow.text"),
    t(rules.low_club_leads ? "howto.follow.low_club" : "howto.follow.first"),
    rules.renege_tricks > 0 &&
      counted(`renege${rules.renege_gives_tricks ? ".given" : ""}`, rules.renege_tricks),
  ]);
}

/** @param {Rules} rules */
function trumps(rules) {
  return step("trump", trick(rules, "AH 5H 4S* KH"), [
    t("howto.trump.text"),
    t(rules.lead_spades_any_time ? "howto.trump.free" : "howto.trump.break"),
    !rules.trump_first_trick && t("howto.trump.first_trick"),
  ]);
}

/**
 * @param {Rules} rules
 * @param {boolean} duplicate
 */
function scoring(rules, duplicate) {
  return step("score", sums({ made: 50, bags: rules.bag_points, set: -50 }), [
    t("howto.score.text"),
    rules.ten_for_200 && t("howto.score.ten"),
    rules.ten_made !== null && counted("score.ten_made", rules.ten_made),
    rules.ten_set !== null && counted("score.ten_set", rules.ten_set),
    rules.boston_points !== null && counted("score.boston", rules.boston_points),
    t("howto.score.bag", { points: signed(rules.bag_points) }),
    rules.bag_penalty > 0 && counted("score.penalty", rules.bag_limit, { points: number(rules.bag_penalty) }),
    rules.bag_penalty > 0 && duplicate && t("howto.score.share"),
  ]);
}

/** @param {Record<string, number>} lines */
function sums(lines) {
  const line = (/** @type {[string, number]} */ [key, points]) => [
    h("dt", {}, t(`howto.score.${key}`)),
    h("dd", {}, signed(points)),
  ];
  return h("dl", { class: "howto-sums paper" }, Object.entries(lines).map(line));
}

/** @param {Rules} rules */
function nil(rules) {
  if (!rules.nil_allowed) return null;
  const low = rules.bidding === "mirror" ? "4D 5D 7D 4C 5C 4H 6H 7H" : "4D 5D 7D 4C 5C 4H 6H 4S";
  return step("nil", spread(rules, low), [
    t("howto.nil.text", { points: number(rules.nil) }),
    rules.partners && t("howto.nil.partner"),
    t(rules.partners && rules.nil_tricks_count ? "howto.nil.count" : "howto.nil.bags"),
    rules.nil_exchange > 0 && counted("nil.exchange", rules.nil_exchange),
  ]);
}

/** @param {Rules} rules */
function blind(rules) {
  if (!rules.blind_nil && !rules.blind_bid) return null;
  const behind = rules.partners ? "blind.behind" : "blind.behind.alone";
  const backs = [1, 2, 3, 4, 5].map(() => h("span", {}, cardBack()));
  return step("blind", h("div", { class: "howto-cards" }, backs), [
    rules.blind_nil_behind > 0 ? counted(behind, rules.blind_nil_behind) : t("howto.blind.any"),
    rules.blind_nil > 0 && t("howto.blind.nil", { points: number(rules.blind_nil) }),
    rules.blind_nil_exchange > 0 && counted("blind.exchange", rules.blind_nil_exchange),
    rules.blind_bid > 0 &&
      counted(`blind.contract${rules.blind_bid_or_more ? ".or_more" : ""}`, rules.blind_bid),
  ]);
}
