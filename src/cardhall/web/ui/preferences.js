import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { changeSetting, LANGUAGES, PACES, settings } from "../core/settings.js";
import { sound } from "../core/sound.js";
import { choice, iconButton, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

export function preferencesButton() {
  return iconButton("settings", t("settings.title"), openPreferences);
}

function openPreferences() {
  const languages = Object.entries(LANGUAGES).map(([value, name]) => ({
    value,
    label: h("span", { lang: value }, name),
  }));
  const paces = Object.keys(PACES).map((value) => ({ value, label: t(`settings.pace.${value}`) }));
  const setSound = (/** @type {boolean} */ on) => {
    changeSetting("sound", on);
    sound("turn");
  };
  const controls = [
    choice(t("settings.language"), languages, settings.language, (code) => changeSetting("language", code)),
    choice(t("settings.pace"), paces, settings.pace, (pace) => changeSetting("pace", pace)),
    toggle(t("settings.sound"), settings.sound, setSound),
    toggle(
      t("settings.colours"),
      settings.fourColour,
      (on) => changeSetting("fourColour", on),
      t("settings.colours.hint"),
    ),
    toggle(
      t("settings.twice"),
      settings.tapTwice,
      (on) => changeSetting("tapTwice", on),
      t("settings.twice.hint"),
    ),
  ];
  openDialog(t("settings.title"), h("div", { class: "stack" }, controls));
}
