/** A ruleset as a form. */

import { h, render, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { dropdown, field, toggle } from "../../web/ui/controls.js";
import { smallPrint } from "../../web/ui/layout.js";
import { Inputs } from "./inputs.js";
import { inLanguage, ROLE_KEYS, roleName, trackName } from "./words.js";

/** @import { Child } from "../../web/core/dom.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Rules, Track } from "../hosting/wire.py" */

const MOST_ROUNDS = 12;
const EFFECTS = /** @type {const} */ (["limit", "bust", "insurance", "peek", "score"]);
const THEMES = /** @type {const} */ (["cards", "balloons", "plain"]);
const optional = true;

/** @param {Draft} draft */
export function editor(draft) {
  const element = h("div", { class: "burst-editor stack", "data-self-restoring": true });

  /** @param {HTMLInputElement} [typing] */
  function draw(typing) {
    const inputs = new Inputs(draft, typing);
    render(element, () =>
      Object.entries({ basics, tracks, roles, bonuses, cards, payout, about }).map(([key, build]) =>
        h(
          "details",
          { class: "panel", open: key !== "about" },
          h("summary", {}, t(`burst.edit.${key}`)),
          h("div", { class: "stack" }, ...build(draft.rules, inputs)),
        ),
      ),
    );
  }

  draw();
  return {
    element,
    draw,
    /** @param {string} place that is at fault, or "" */
    mark(place) {
      const within = (/** @type {string} */ inner, /** @type {string} */ outer) =>
        inner === outer || [".", "["].some((mark) => inner.startsWith(outer + mark));
      for (const input of /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("[data-place]"))) {
        const own = input.dataset.place ?? "";
        update(input, { "aria-invalid": within(own, place) || within(place, own) ? "true" : null });
      }
    },
  };
}

/** @typedef {(rules: Rules, inputs: Inputs) => Child[]} Group */

/** @type {Group} */
function basics(rules, inputs) {
  const setDealer = (/** @type {boolean} */ on) =>
    inputs.draft.rearrange(() => (on ? (rules.dealer = { adds: 3, bonus: 2 }) : delete rules.dealer));
  return [
    field(t("burst.place.name"), inputs.plainText(["name", rules, "name"])),
    numbers(
      ["rounds", "limit", "bust_points"].map((key) => inputs.numberField([key, rules, key])),
      ["exact_bonus", "top_bonus"].map((key) => inputs.numberField([key, rules, key], { optional })),
    ),
    note("basics"),
    numbers(inputs.numberField(["high_ace", rules, "high_ace"], { optional })),
    note("high_ace"),
    toggle(t("burst.place.dealer"), Boolean(rules.dealer), setDealer, t("burst.edit.dealer.hint")),
    rules.dealer &&
      numbers(["adds", "bonus"].map((key) => inputs.numberField([`dealer.${key}`, rules.dealer, key]))),
  ];
}

/** @type {Group} */
function tracks(rules, inputs) {
  const entry = (/** @type {Track} */ track, /** @type {number} */ index) => {
    const [place, name] = [`tracks[${index + 1}]`, trackName(track)];
    const effect = dropdown(
      EFFECTS.map((value) => [value, t(`burst.effect.${value}`)]),
      track.effect,
      (value) => inputs.draft.rearrange(() => (track.effect = value)),
      { "aria-label": t("burst.place.effect"), "data-place": `${place}.effect` },
    );
    const leaveBonuses = () => rules.bonuses?.forEach(({ needs }) => delete needs[track.id]);
    return card(
      name,
      [
        inputs.text([`${place}.name`, track, "name"], t("burst.edit.track_name"), { shown: name }),
        effect,
        inputs.remover("tracks", index, name, leaveBonuses),
      ],
      inputs.pairs(`${place}.boxes`, track.boxes, ["cost", "gain"], name, (last) => [...last]),
    );
  };
  const added = () => ({ ...fresh(rules.tracks, "track", "tracks"), effect: "score", boxes: [[5, 5]] });
  return [rules.tracks.map(entry), inputs.adder("tracks", added)];
}

/** @type {Group} */
function roles({ roles = [] }, inputs) {
  const entries = roles.map((role, index) => {
    const [place, name] = [`roles[${index + 1}]`, roleName(role)];
    // A phone's number pad has no minus sign.
    const fields = ROLE_KEYS.map((key) =>
      inputs.numberField([`${place}.${key}`, role, key], { optional, props: { inputmode: null } }),
    );
    return card(
      name,
      [
        inputs.text([`${place}.name`, role, "name"], t("burst.edit.role_name"), { shown: name }),
        inputs.remover("roles", index, name),
      ],
      update(numbers(fields), { vars: { columns: 3 } }),
    );
  });
  return [note("roles"), entries, inputs.adder("roles", () => fresh(roles, "role", "roles"))];
}

/** @type {Group} */
function bonuses({ tracks, bonuses = [] }, inputs) {
  const entries = bonuses.map((bonus, index) => {
    const place = `bonuses[${index + 1}]`;
    const name = inLanguage(bonus.name) ?? t("burst.place.bonuses.numbered", { number: index + 1 });
    const props = { placeholder: t("burst.edit.bonus_name") };
    const needs = tracks.map((track) =>
      field(
        trackName(track),
        inputs.number([`${place}.needs.${track.id}`, bonus.needs, track.id], { optional }),
      ),
    );
    return card(
      name,
      [
        inputs.text([`${place}.name`, bonus, "name"], t("burst.edit.bonus_name"), { optional, props }),
        inputs.remover("bonuses", index, name),
      ],
      numbers(needs, inputs.numberField([`${place}.score`, bonus, "score"])),
    );
  });
  const added = () => ({ needs: Object.fromEntries(tracks.slice(0, 2).map(({ id }) => [id, 1])), score: 5 });
  return [note("bonuses"), entries, inputs.adder("bonuses", added)];
}

/** @type {Group} */
function cards(rules, inputs) {
  const length = Math.max(0, Math.min(Number(rules.rounds) || 0, MOST_ROUNDS) - 1);
  const later = Array.from({ length }, (_, index) => index + 2);
  return [
    field(t("burst.place.deck"), inputs.cards(["deck", rules, "deck"]), t("burst.edit.cards.hint")),
    numbers(
      later.map((round) =>
        field(t("burst.round", { round }), inputs.cards([`add.${round}`, rules.add, round])),
      ),
    ),
  ];
}

/** @type {Group} */
function payout(rules, inputs) {
  const next = (/** @type {number[]} */ last) => last.map((value) => Number(value) + 1);
  return [
    note("payout"),
    inputs.pairs("payout", rules.payout, ["total", "points"], t("burst.edit.payout"), next),
  ];
}

/** @type {Group} */
function about(rules, inputs) {
  const { grades = [] } = rules;
  const lines = grades.map((grade, index) => {
    const [place, name] = [`grades[${index + 1}]`, t("burst.place.grades.numbered", { number: index + 1 })];
    const label = (/** @type {string} */ key) => `${name}: ${t(`burst.place.${key}`)}`;
    return h(
      "div",
      { class: "burst-grade" },
      inputs.number([`${place}.score`, grade, 0], { props: { "aria-label": label("score") } }),
      inputs.text([`${place}.name`, grade, 1], label("name")),
      inputs.remover("grades", index, name),
    );
  });
  const added = () => [
    grades.length > 0 ? Number(grades[grades.length - 1][0]) + 10 : 0,
    t("burst.place.grades.numbered", { number: grades.length + 1 }),
  ];
  const theme = dropdown(
    THEMES.map((value) => [value, t(`burst.theme.${value}`)]),
    rules.theme ?? "plain",
    (value) => inputs.draft.rearrange(() => (rules.theme = value)),
  );
  return [
    field(t("burst.place.theme"), theme),
    ["title", "designer", "tagline", "notes"].map((key) =>
      h(
        "div",
        { class: "field" },
        h("b", { "aria-hidden": true }, t(`burst.place.${key}`)),
        inputs.text([key, rules, key], t(`burst.place.${key}`), { optional, lines: key === "notes" }),
      ),
    ),
    numbers(["minutes", "age"].map((key) => inputs.numberField([key, rules, key], { optional }))),
    note("grades"),
    lines,
    inputs.adder("grades", added),
  ];
}

/**
 * @param {string} name
 * @param {Child} heading
 * @param {Child} body
 */
function card(name, heading, body) {
  return h("div", { class: "burst-entry", role: "group", "aria-label": name }, h("div", {}, heading), body);
}

/** @param {...Child} fields */
function numbers(...fields) {
  return h("div", { class: "burst-numbers" }, ...fields);
}

/** @param {string} key */
function note(key) {
  return smallPrint(t(`burst.edit.${key}.hint`));
}

/**
 * An id that no entry has, and a name to go with it.
 * @param {{id: string}[]} entries
 * @param {string} stem
 * @param {string} key
 */
function fresh(entries, stem, key) {
  let number = entries.length + 1;
  while (entries.some(({ id }) => id === `${stem}${number}`)) number++;
  return { id: `${stem}${number}`, name: t(`burst.place.${key}.numbered`, { number }) };
}
