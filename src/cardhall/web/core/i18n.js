/** Text from the catalogues that the server shares with the browser, and numbers and dates to match. */

import { settings } from "./settings.js";

/** @type {Record<string, string>} */
let texts = {};

/** @param {string} wanted */
export async function loadLanguage(wanted) {
  const fetching = fetch(new URL(`../../i18n/${wanted}.json`, import.meta.url));
  // The first number that a page formats loads the language's data, so that is done during the wait.
  (0).toLocaleString(wanted);
  const response = await fetching;
  if (!response.ok) throw new Error(`The catalogue was refused with status ${response.status}`);
  texts = await response.json();
  document.documentElement.lang = wanted;
}

/**
 * The text under a key, with its `{name}` placeholders filled. `KEY.one` is used where `count` is 1.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function t(key, values = {}) {
  const text = (values.count === 1 ? texts[`${key}.one`] : undefined) ?? texts[key];
  if (text === undefined) console.error(`No text for ${key}`);
  return withParticles((text ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name])));
}

/**
 * Chooses each Korean particle by how the word before it is read aloud, as `i18n/particles.py` does.
 * @param {string} text
 */
function withParticles(text) {
  const both = /([가-힣\d%]|(?<![A-Za-z])[AKQJ])(?:([이은을과])\(([가는를와])\)|\(([으이])\)([로라]))/g;
  return text.replace(both, (_, last, afterConsonant, afterVowel, link, rest) => {
    const read = "영일이삼사오육칠팔구이이큐이트"["0123456789AKQJ%".indexOf(last)] ?? last;
    const final = (read.charCodeAt(0) - "가".charCodeAt(0)) % 28;
    const isOpen = final === 0 || (final === 8 && rest === "로");
    return last + (link ? (isOpen ? "" : link) + rest : isOpen ? afterVowel : afterConsonant);
  });
}

/** @param {string} key */
export function hasText(key) {
  return key in texts;
}

/**
 * A number with a true minus sign.
 * @param {number} value
 * @param {number} [decimals]
 * @param {Intl.NumberFormatOptions} [options]
 */
export function number(value, decimals = 0, options = {}) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return (value || 0).toLocaleString(settings.language, { ...digits, ...options }).replace("-", "−");
}

/**
 * @param {number} value
 * @param {number} [decimals]
 */
export function signed(value, decimals = 0) {
  return number(value, decimals, { signDisplay: "exceptZero" });
}

/**
 * @param {number} fraction from 0 to 1
 * @param {number} [decimals]
 */
export function percent(fraction, decimals = 0) {
  return number(fraction, decimals, { style: "percent" });
}

/** @param {number} seconds since 1970 */
export function date(seconds) {
  return new Date(seconds * 1000).toLocaleDateString(settings.language, { dateStyle: "medium" });
}

/** @param {number} seconds since 1970 */
export function dateAndTime(seconds) {
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  return new Date(seconds * 1000).toLocaleString(settings.language, parts);
}

/**
 * A day of the hall's calendar, which is the same day in every time zone.
 * @param {string} date as 2030-01-31
 * @param {"short" | "long"} [form]
 */
export function day(date, form = "long") {
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = form === "short" ? { month: "numeric" } : { month: "short", weekday: "short" };
  return new Date(date).toLocaleDateString(settings.language, { ...parts, day: "numeric", timeZone: "UTC" });
}

/** @param {number} seconds shown to the minute, as "3 h 20 min" */
export function timeLeft(seconds) {
  const all = Math.max(1, Math.ceil(seconds / 60));
  const [hours, minutes] = [Math.floor(all / 60), all % 60];
  return t(hours ? "ui.hours" : "ui.minutes", { hours, minutes });
}

/** @param {number} seconds shown as 1:05 */
export function duration(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {string[]} items joined as "A, B and C" */
export function list(items) {
  return new Intl.ListFormat(settings.language).format(items);
}
