/** How to play any ruleset, with a worked example and a sheet to try ticking. */

import { cardFace } from "../../web/cards/card.js";
import { transport } from "../../web/core/api.js";
import { h, stylesheets } from "../../web/core/dom.js";
import { list, t } from "../../web/core/i18n.js";
import { button, buttonLink, dataTable } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { narrowPage, section, tagList, termList } from "../../web/ui/layout.js";
import { Basket } from "./basket.js";
import { linkedRules, rulesLink } from "./links.js";
import { printDialog } from "./print.js";
import { quickStart } from "./setup.js";
import { paperSheet } from "./sheet.js";
import { checked } from "./shelf.js";
import {
  facts,
  hasTokens,
  inLanguage,
  paysItsTotal,
  PRESETS,
  rankOf,
  roleName,
  roleWords,
  rulesName,
  spade,
  starburst,
  stopPoints,
  titleOf,
  trackName,
} from "./words.js";

/** @import { Moment, Rules } from "../hosting/wire.py" */

stylesheets(import.meta.url, "rules.css");

/** @param {import("../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const { rules, example } = await checked(linkedRules() ?? PRESETS[0], signal);
  const title = t("burst.how_to.title", { game: titleOf(rules) });
  const numbers = { ...rules, count: rules.rounds, cards: rules.deck.map(rankOf).join(", ") };
  const say = (/** @type {string} */ key, values = {}) => t(`burst.how.${key}`, { ...numbers, ...values });
  const others = PRESETS.filter((name) => name !== rules.name).map((name) =>
    buttonLink(t("burst.how.other", { name: rulesName({ name }) }), rulesLink(name), { class: "quiet" }),
  );
  return narrowPage(
    title,
    rules.tagline && h("p", { class: "burst-tagline" }, inLanguage(rules.tagline)),
    tagList(facts(rules)),
    h("p", {}, say("intro")),
    rules.roles &&
      section(
        t("burst.roles"),
        h("p", {}, say("roles")),
        termList(
          "burst-terms",
          rules.roles.map((role) => [roleName(role), roleWords(role)]),
        ),
      ),
    section(
      t("burst.how.challenge"),
      h("p", {}, say("challenge.text")),
      h("ol", { class: "burst-example felt plain", "aria-label": t("burst.example") }, example.map(moment)),
      termList("burst-terms", challengeTerms(rules, say)),
    ),
    section(
      t("burst.how.spend"),
      h(
        "p",
        {},
        say(paysItsTotal(rules) ? "pays_total" : "pays_table", { top: rules.payout.length }),
        " ",
        say("spend.text"),
      ),
      termList("burst-terms", spendingTerms(rules, say)),
      ...trialSheet(rules),
    ),
    section(
      t("burst.how.clean_up"),
      h("p", {}, Object.keys(rules.add).length > 0 && `${say("joins")} `, say("clean_up.text")),
      rules.grades &&
        dataTable(
          say("grades"),
          [say("grades"), t("burst.figure.score")],
          rules.grades.map(([lowest, name]) => [inLanguage(name), `${lowest}+`]),
        ),
    ),
    rules.notes && section(t("burst.place.notes"), h("p", { class: "burst-notes" }, inLanguage(rules.notes))),
    section(
      t("burst.tips"),
      h(
        "ul",
        { class: "burst-tips" },
        tips(rules).map((tip) => h("li", {}, tip)),
      ),
    ),
    h(
      "div",
      { class: "row centred" },
      button([icon("play"), t("burst.play_now")], () => quickStart(rules), { class: "primary" }),
      !transport.onDevice && button([icon("print"), t("burst.print")], () => printDialog(rules)),
      buttonLink([icon("pencil"), t("burst.workshop")], "/burst/workshop"),
      others,
    ),
  );
}

/**
 * @param {Rules} rules
 * @param {(key: string, values?: object) => string} say
 */
function challengeTerms(rules, say) {
  const { high_ace, dealer } = rules;
  const has = { high_ace, dealer, peek: hasTokens(rules, "peek"), insurance: hasTokens(rules, "insurance") };
  return Object.entries(has).flatMap(([key, rule]) =>
    rule ? [[t(`burst.power.${key}`), say(key, dealer)]] : [],
  );
}

/**
 * @param {Rules} rules
 * @param {(key: string) => string} say
 */
function spendingTerms(rules, say) {
  const bonuses = /** @type {const} */ (["exact_bonus", "top_bonus"]).filter((key) => rules[key]);
  const effects = [...new Set(rules.tracks.map(({ effect }) => effect))];
  const tracksWith = (/** @type {string} */ kind) => rules.tracks.filter(({ effect }) => effect === kind);
  return [
    ...bonuses.map((key) => [t(`burst.power.${key}`), say(key)]),
    ...effects.map((effect) => [tracksWith(effect).map(trackName).join(", "), say(`effect.${effect}`)]),
    ...(rules.bonuses ? [[t("burst.place.bonuses"), say("bonuses")]] : []),
  ];
}

/** @param {Rules} rules only those that are true of it */
function tips(rules) {
  const { tracks, limit, roles = [], top_bonus = 0 } = rules;
  const highest = limit + Math.max(0, ...roles.map((role) => role.limit ?? 0));
  const firstIncome = Math.max(stopPoints(rules, highest, highest) + top_bonus, rules.bust_points);
  const helpers = tracks.filter(({ effect }) => effect !== "score");
  const dear = tracks.filter(({ effect, boxes }) => effect === "score" && boxes[0][0] > firstIncome);
  const raisesLimit = tracks.some(({ effect }) => effect === "limit");
  return [
    helpers.length > 0 && rules.rounds > 1 && t("burst.tip.early", { tracks: list(helpers.map(trackName)) }),
    dear.length > 0 && raisesLimit && t("burst.tip.pair", { tracks: list(dear.map(trackName)) }),
    hasTokens(rules, "insurance") && t("burst.tip.token"),
    hasTokens(rules, "peek") && t("burst.tip.peek"),
    t("burst.tip.change"),
    t("burst.tip.behind"),
  ].filter(Boolean);
}

/** @param {Moment} moment */
function moment({ card, total, bust, caption }) {
  const badge = h(
    "span",
    { class: ["burst-example-total", bust && "bust"], "aria-hidden": true },
    bust && starburst(),
    h("b", {}, total),
  );
  return h("li", {}, h("div", {}, cardFace(spade(card)), badge), h("p", {}, caption));
}

/** @param {Rules} rules */
function trialSheet(rules) {
  const ticks = rules.tracks.map(() => 0);
  const total = Math.min(
    rules.limit,
    rules.deck.reduce((sum, card) => sum + card),
  );
  const points = stopPoints(rules, total, rules.limit);
  const basket = new Basket(rules, ticks, points);
  const { limit, bust_points } = rules;
  const player = {
    ticks,
    limit,
    bust_points,
    score: 0,
    busts: 0,
    role: null,
    tokens: 0,
    peeks: 0,
    peeked: false,
    next_card: null,
    answered: false,
    answer: null,
  };
  const exact = total === limit && Boolean(rules.exact_bonus);
  const rows = [
    { total, bust: false, points, bought: null, insured: false, exact, top: false, beat_dealer: false },
  ];
  const status = h("p", { class: "burst-trial", role: "status" });
  const sheet = paperSheet(rules, (track, box) => {
    basket.toggle(track, box);
    draw();
  });

  function draw() {
    sheet.draw({ name: t("burst.example"), player, rows, round: 1, basket, pencilled: basket.bought });
    status.textContent = t("burst.how.try", { total, points, left: basket.left });
  }

  draw();
  return [status, sheet.element];
}
