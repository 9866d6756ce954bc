import { transport } from "../core/api.js";
import { allowCalls, mayCall } from "../core/calls.js";
import { h } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { changeSetting, LANGUAGES, PACES, settings } from "../core/settings.js";
import { sound } from "../core/sound.js";
import { choice, iconButton, savedToggle, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { changeLanguage } from "./language.js";
import { lookChoices } from "./looks.js";
import { complain } from "./notices.js";

export function preferencesButton() {
  return iconButton("settings", t("settings.title"), openPreferences, { "data-preferences": true });
}

export function callsSwitch() {
  const set = (/** @type {boolean} */ on) => (on ? allowCalls() : changeSetting("calls", false));
  return savedToggle(t("settings.calls"), mayCall(), set, t("settings.calls.hint"));
}

/**
 * @param {"highLeft" | "trumpsLeft" | "tapTwice" | "playForced" | "fourColour" | "largeIndex"} name
 * @param {string} key
 */
function switchFor(name, key) {
  const hint = hasText(`${key}.hint`) ? t(`${key}.hint`) : undefined;
  return toggle(t(key), settings[name], (on) => changeSetting(name, on), hint);
}

function openPreferences() {
  const languages = Object.entries(LANGUAGES).map(([value, name]) => ({
    value,
    label: h("span", { lang: value }, name),
  }));
  const speeds = /** @type {(keyof typeof PACES)[]} */ (Object.keys(PACES));
  const paces = speeds.map((value) => ({ value, label: t(`settings.pace.${value}`) }));
  const setSound = (/** @type {boolean} */ on) => {
    changeSetting("sound", on);
    sound("turn");
  };
  /** @param {string} code */
  async function setLanguage(code) {
    try {
      await changeLanguage(code);
    } catch (error) {
      complain(error);
      chosenLanguage(dialog.element).checked = true;
      return;
    }
    // The new page may have a new button, to which the focus should return when the dialog closes.
    const opener = [...document.querySelectorAll("button[data-preferences]")].at(-1);
    /** @type {HTMLElement | undefined} */ (opener)?.focus();
    chosenLanguage(openPreferences().element).focus();
  }
  const controls = [
    choice(t("settings.language"), languages, settings.language, setLanguage),
    choice(t("settings.pace"), paces, settings.pace, (pace) => changeSetting("pace", pace)),
    toggle(t("settings.sound"), settings.sound, setSound),
    !transport.onDevice && callsSwitch(),
    h("h3", { class: "ruled" }, t("settings.cards")),
    switchFor("highLeft", "settings.high_left"),
    switchFor("trumpsLeft", "settings.trumps_left"),
    switchFor("tapTwice", "settings.twice"),
    switchFor("playForced", "settings.forced"),
    switchFor("fourColour", "settings.colours"),
    switchFor("largeIndex", "settings.large"),
    h("h3", { class: "ruled" }, t("settings.table")),
    lookChoices(),
  ];
  const dialog = openDialog(t("settings.title"), h("div", { class: "stack" }, controls));
  return dialog;
}

/** @param {HTMLElement} dialog */
function chosenLanguage(dialog) {
  return /** @type {HTMLInputElement} */ (dialog.querySelector(`input[value="${settings.language}"]`));
}
