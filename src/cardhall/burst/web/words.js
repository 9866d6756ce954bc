/** A ruleset's names and numbers as a player reads them. */

import { h, svg } from "../../web/core/dom.js";
import { signed, t } from "../../web/core/i18n.js";
import { settings } from "../../web/core/settings.js";

/** @import { Bonus, Move, Role, Row, Rules, Text, Ticks, Track, View } from "../hosting/wire.py" */

/** The first is the browser's default. */
export const PRESETS = ["magic", "contest", "standard"];
export const ROLE_KEYS = /** @type {const} */ (["limit", "bust_points", "insurance", "peek", "score"]);
const TRACKS = ["limit", "cushion", "steady", "jackpot"];
const RANKS = "A23456789TJQK";

/** @param {{name: string}} rules */
export function rulesName({ name }) {
  return [...PRESETS, "custom"].includes(name) ? t(`burst.preset.${name}`) : name;
}

/**
 * Text that lacks the player's language is given in the one that it has.
 * @param {Text | undefined} text
 */
export function inLanguage(text) {
  return typeof text === "object" ? (text[settings.language] ?? Object.values(text)[0]) : text;
}

/** @param {Track} track */
export function trackName({ id, name }) {
  return inLanguage(name) ?? (TRACKS.includes(id) ? t(`burst.track.${id}`) : id);
}

/**
 * @param {Rules} rules
 * @param {string | null} id
 */
export function roleOf({ roles }, id) {
  return roles?.find((role) => role.id === id);
}

/** @param {Role} role */
export function roleName({ id, name }) {
  return inLanguage(name) ?? id;
}

/** @param {Role} role what it adds, as "Limit +1, ★ +3" */
export function roleWords(role) {
  const parts = ROLE_KEYS.flatMap((key) => {
    const count = role[key];
    return count ? t(`burst.role.${key}`, { count, amount: signed(count) }) : [];
  });
  return parts.join(", ") || t("burst.role.plain");
}

/**
 * @param {Rules} rules
 * @param {Bonus} bonus
 */
export function needsWords({ tracks }, { needs }) {
  return countsWords(tracks, needs).join(" + ");
}

/**
 * @param {Rules} rules
 * @param {"insurance" | "peek"} kind
 */
export function hasTokens({ tracks, roles = [] }, kind) {
  return tracks.some(({ effect }) => effect === kind) || roles.some((role) => role[kind]);
}

/** @param {{title?: Text}} rules */
export function titleOf({ title }) {
  return inLanguage(title) ?? t("game.burst");
}

/** @param {Rules} rules */
export function paysItsTotal({ payout }) {
  return payout.every(([total, points], index) => total === index + 1 && points === total);
}

/** @param {Row} row a finished one, as a sentence */
export function rowWords(row) {
  const notes = /** @type {const} */ (["insured", "exact", "top", "beat_dealer"]).filter((key) => row[key]);
  return [
    t(row.bust ? "burst.row.bust" : "burst.row.stop", row),
    ...notes.map((key) => t(`burst.row.${key}`)),
  ].join(" ");
}

/** @param {number} card */
export function rankOf(card) {
  return RANKS[card - 1].replace("T", "10");
}

/** @param {string | number} typed a number, or a letter such as "Q" */
export function cardIn(typed) {
  return typeof typed === "string" && /^[AJQK]$/.test(typed) ? RANKS.indexOf(typed) + 1 : typed;
}

/** @param {number} card as the deck's art names it */
export function spade(card) {
  return `${RANKS[card - 1]}S`;
}

/**
 * @param {number} card
 * @param {string | false} [look]
 */
export function miniCard(card, look) {
  return h("span", { class: ["burst-mini", look] }, rankOf(card));
}

export function starburst() {
  const points = Array.from({ length: 24 }, (_, i) => {
    const reach = [50, 34, 44, 34][i % 4];
    return [Math.sin, Math.cos].map((axis) => (reach * axis((i * Math.PI) / 12)).toFixed(1));
  });
  const frame = { class: "burst-star", viewBox: "-50 -50 100 100", "aria-hidden": true };
  return svg("svg", frame, svg("polygon", { points: points.join(" ") }));
}

/**
 * What a stop earns, before any top bonus.
 * @param {Rules} rules
 * @param {number} total
 * @param {number} limit
 * @param {number | null} [dealersCard]
 */
export function stopPoints({ payout, exact_bonus = 0, dealer }, total, limit, dealersCard = null) {
  const points = payout.findLast(([lowest]) => total >= lowest)?.[1] ?? 0;
  const beatsDealer = dealer && dealersCard !== null && total > dealersCard + dealer.adds;
  return points + (total === limit ? exact_bonus : 0) + (beatsDealer ? dealer.bonus : 0);
}

/**
 * For a player with this limit, who counts one ace high if that keeps within it.
 * @param {Rules} rules
 * @param {readonly number[]} flips
 * @param {number} limit
 */
export function totalOf({ high_ace = 1 }, flips, limit) {
  const low = flips.reduce((sum, card) => sum + card, 0);
  return flips.includes(1) && low + high_ace - 1 <= limit ? low + high_ace - 1 : low;
}

/** @param {View} view */
export function roundInPlay(view) {
  return view.rounds[view.round - 1];
}

/**
 * @param {Rules} rules
 * @param {Ticks} bought
 */
export function byTrack({ tracks }, bought) {
  return Object.fromEntries(tracks.flatMap(({ id }, index) => (bought[index] ? [[id, bought[index]]] : [])));
}

/**
 * @param {Rules} rules
 * @param {Move} move
 * @param {string} [ask] which a yes or a no answers
 */
export function moveWords(rules, move, ask = "go") {
  if (move === "peek" && ask === "go") return t("burst.peek");
  if (typeof move === "string") return roleName(roleOf(rules, move) ?? { id: move });
  if (typeof move !== "boolean") return countsWords(rules.tracks, move).join(", ") || t("burst.buy_nothing");
  if (ask === "insure") return t(move ? "burst.insure" : "burst.decline");
  return t(move ? "burst.go" : "burst.stop");
}

/**
 * @param {Track[]} tracks
 * @param {Record<string, number>} counts
 */
function countsWords(tracks, counts) {
  return tracks
    .filter(({ id }) => Object.hasOwn(counts, id))
    .map((track) => `${trackName(track)} ×${counts[track.id]}`);
}

/** @param {Rules} rules */
export function facts(rules) {
  const { designer, minutes, age } = rules;
  return [
    t("burst.fact.rules", { name: rulesName(rules) }),
    t("home.burst.terms"),
    minutes && t("burst.fact.minutes", { count: minutes }),
    age && t("burst.fact.age", { age }),
    designer && t("burst.fact.designer", { name: inLanguage(designer) }),
  ].filter(Boolean);
}
