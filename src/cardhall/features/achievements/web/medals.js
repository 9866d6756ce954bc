import { h, stylesheets } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { icon } from "../../../web/ui/icons.js";

stylesheets(import.meta.url, "medal.css");

/**
 * An achievement, for a list of class "medals".
 * @param {string} id
 * @param {boolean} earned
 * @param {string} [when]
 */
export function medal(id, earned, when) {
  return h(
    "li",
    { class: ["medal", earned && "earned"] },
    h("span", { class: "medal-disc" }, icon(earned ? "trophy" : "lock")),
    h(
      "div",
      {},
      h("b", {}, t(`achievement.${id}.name`)),
      h("small", {}, t(`achievement.${id}.text`)),
      when && h("small", { class: "medal-date" }, when),
      !earned && h("small", { class: "sr-only" }, t("profile.locked")),
    ),
  );
}
