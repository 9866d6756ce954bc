/** What this browser remembers between visits. Storage may be blocked or spoilt; the defaults then stand. */

const PREFIX = "cardhall.1.";

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * For a choice that can be made again. If it cannot be stored, it still holds until the page is closed.
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} whether it was stored
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Each language under its own name for itself. */
export const LANGUAGES = { en: "English", ko: "한국어" };

/** How long motion and pauses last, against the normal pace. */
export const PACES = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };

function browserLanguage() {
  return navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in LANGUAGES) ?? "en";
}

const DEFAULTS = {
  language: browserLanguage(),
  pace: /** @type {keyof typeof PACES} */ ("normal"),
  sound: false,
  fourColour: false,
  largeIndex: false,
  felt: "green",
  back: "lattice",
  highLeft: false,
  trumpsLeft: false,
  tapTwice: false,
  playForced: false,
  calls: false,
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Partial<Settings>} */
const chosen = { ...recall("settings", {}) };
if (!Object.hasOwn(LANGUAGES, chosen.language ?? "")) delete chosen.language;
if (!Object.hasOwn(PACES, chosen.pace ?? "")) delete chosen.pace;

/** @type {Readonly<Settings>} */
export const settings = { ...DEFAULTS, ...chosen };

const changes = new EventTarget();

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function changeSetting(name, value) {
  Object.assign(settings, Object.assign(chosen, { [name]: value }));
  remember("settings", chosen);
  changes.dispatchEvent(new CustomEvent("change", { detail: name }));
}

/**
 * @param {(name: keyof Settings) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSetting(listener, signal) {
  changes.addEventListener("change", (event) => listener(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
}
