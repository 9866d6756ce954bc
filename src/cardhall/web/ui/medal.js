import { h, stylesheet } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "./icons.js";

await stylesheet("medal.css", import.meta.url);

/**
 * An achievement, for a list of class "medals".
 * @param {string} id
 * @param {string | null} earned when it was, in words; null if it is still to be won
 */
export function medal(id, earned) {
  return h(
    "li",
    { class: ["medal", earned && "earned"] },
    h("span", { class: "medal-disc" }, icon(earned ? "trophy" : "lock")),
    h(
      "div",
      {},
      h("b", {}, t(`achievement.${id}.name`)),
      h("small", {}, t(`achievement.${id}.text`)),
      h("small", { class: earned ? "medal-date" : "sr-only" }, earned ?? t("profile.locked")),
    ),
  );
}
