/** Making a Spades table: the house rules, the company and the bots' levels. All are remembered. */

import { transport } from "../../web/core/api.js";
import { fill, h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { friendsOptions, levelChoice, levelDropdown, openTable } from "../../web/table/setup.js";
import { choice, field, form, submitButton } from "../../web/ui/controls.js";
import { rulesForm } from "./rules-form.js";
import { seatsOf } from "./seating.js";
import { makeUsual, quickStart, usualTable } from "./usual.js";

/** @param {import("../../web/core/router.js").Visit} visit */
export function page({ query }) {
  const table = usualTable();
  const friends = friendsOptions("spades");
  const opponents = levelChoice(
    "spades",
    table.level,
    (level) => (table.level = level),
    t("spades.setup.opponents"),
  );
  const partner = field(
    t("spades.setup.partner"),
    levelDropdown("spades", table.partner, (level) => (table.partner = level)),
  );
  const bots = h("div", { class: "stack" }, opponents, partner);
  const start = submitButton("", "primary big");
  let withFriends = query.has("friends");

  function show() {
    friends.element.hidden = !withFriends;
    bots.hidden = withFriends;
    partner.hidden = !table.rules.partners;
    fill(start, t(withFriends ? "setup.make" : "setup.deal"));
  }

  async function submit() {
    const seats = seatsOf(table.rules).map((seat) => (seat ? "open" : "me"));
    await (withFriends
      ? openTable({ game: "spades", rules: table.rules, seats, ...friends.terms })
      : quickStart(table));
    makeUsual(table);
  }

  const companies = [false, true].map((value) => ({
    value,
    label: t(value ? "setup.friends" : "setup.bots"),
  }));
  const company = choice(t("setup.company"), companies, withFriends, (invited) => {
    withFriends = invited;
    show();
  });
  const rules = rulesForm(table.rules, (chosen) => {
    table.rules = chosen;
    show();
  });
  const content = form(
    submit,
    rules,
    h("section", { class: "panel stack" }, !transport.onDevice && company, bots, friends.element),
    h("div", { class: "sp-start" }, start),
  );
  show();
  const title = t("setup.title", { game: t("game.spades") });
  return { title, content: h("div", { class: "page sp-setup beside" }, h("h1", {}, title), content) };
}
