import { h, stylesheets } from "../../../web/core/dom.js";
import { date, hasText, t } from "../../../web/core/i18n.js";
import { hall } from "../../../web/core/session.js";
import { icon } from "../../../web/ui/icons.js";
import { section } from "../../../web/ui/layout.js";

stylesheets(import.meta.url, "medals.css");

/** @param {import("../wiring.py").Profile} profile */
export function profilePart({ achievements }) {
  const earned = new Map(achievements.map(({ id, at }) => [id, date(at)]));
  const ids = hall.achievements
    .filter((id) => hasText(`achievement.${id}.name`))
    .sort((a, b) => Number(earned.has(b)) - Number(earned.has(a)));
  const medals = ids.map((id) => medal(id, earned.has(id), earned.get(id)));
  const title = t("profile.achievements", { earned: earned.size, all: ids.length });
  return { below: section(title, h("ul", { class: "medals plain" }, medals)) };
}

/** @param {import("../../../web/table/room.js").Room} room */
export function atTable(room) {
  function earned() {
    const medals = room.latest.achievements.map((id) => medal(id, true));
    const list = h("ul", { class: "medals plain" }, medals);
    return medals.length > 0 && h("div", { class: "stack ruled" }, h("h3", {}, t("table.earned")), list);
  }
  return { earned };
}

/**
 * @param {string} id
 * @param {boolean} earned
 * @param {string} [when]
 */
function medal(id, earned, when) {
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
