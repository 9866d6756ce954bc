/** Pieces that pages are laid out with. */

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** @import { Child, Leaf } from "../core/dom.js" */

/**
 * @param {string} title
 * @param {...Child} content
 */
export function section(title, ...content) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...content);
}

/**
 * A section with no panel round it.
 * @type {typeof section}
 */
export function plainSection(title, ...content) {
  return h("section", { class: "stack tight" }, h("h2", {}, title), ...content);
}

/**
 * A page of one column under its title.
 * @param {string} title
 * @param {...Child} content
 * @returns {import("../core/router.js").Page}
 */
export function narrowPage(title, ...content) {
  return { title, content: h("div", { class: "page narrow" }, h("h1", {}, title), ...content) };
}

/**
 * Two columns, or on a phone one above the other.
 * @param {Child} first
 * @param {Child} second
 */
export function twoColumns(first, second) {
  const columns = [first, second].map((column) => h("div", { class: "stack" }, column));
  return h("div", { class: "columns uneven" }, columns);
}

/**
 * Takes the place of a list that has nothing in it yet.
 * @param {import("./icons.js").IconName} sign
 * @param {string} title
 * @param {Child} words
 * @param {Child} actions
 */
export function emptyPanel(sign, title, words, actions) {
  const head = [iconSign(sign), h("h2", {}, title)];
  return h("div", { class: "panel stack empty" }, head, h("p", { class: "muted" }, words), actions);
}

/**
 * A row of a list of class "listing".
 * @param {Child} sign
 * @param {Child} words
 * @param {Child} [actions]
 */
export function listingRow(sign, words, actions) {
  return h("li", {}, sign, h("div", {}, words), actions);
}

/** @param {import("./icons.js").IconName} name */
export function iconSign(name) {
  return h("span", { class: "sign" }, icon(name));
}

/** @param {...Child} words */
export function smallPrint(...words) {
  return h("small", { class: "muted" }, ...words);
}

/** @param {Leaf[]} facts in one line, but for those that are empty or false */
export function dotted(facts) {
  return facts.filter(Boolean).join(" · ");
}

/**
 * @param {Child[]} phrases
 * @param {string} [label]
 */
export function tagList(phrases, label) {
  const tags = phrases.map((phrase) => h("li", { class: "tag" }, phrase));
  return h("ul", { class: "row tight plain", "aria-label": label }, tags);
}

/**
 * The class that colours a gain or a loss.
 * @param {number} change
 */
export function toneOf(change) {
  return change < 0 ? "bad" : change > 0 ? "good" : null;
}

/**
 * Links between pages of one kind.
 * @param {string[][]} links each a path and its label
 * @param {string} here
 */
export function tabs(links, here) {
  const tab = (/** @type {string[]} */ [href, label]) =>
    h("a", { href, "aria-current": href === here ? "page" : null }, label);
  return links.length > 1 && h("div", { class: "tabs" }, links.map(tab));
}

/**
 * @param {string | null} look a class. With "figures" it is a row of large figures
 * @param {(Child[] | false)[]} pairs each a term and its value
 */
export function termList(look, pairs) {
  const entries = pairs.map((pair) => pair && h("div", {}, h("dt", {}, pair[0]), h("dd", {}, pair[1])));
  return h("dl", { class: look }, entries);
}
