/** The tuner's dialog: lock numbers, set targets, watch the search, and take its result or leave it. */

import { api } from "../../web/core/api.js";
import { h, render, update } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { recall, remember } from "../../web/core/settings.js";
import { button, field } from "../../web/ui/controls.js";
import { openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";
import { reasonFor } from "../../web/ui/notices.js";
import { inLanguage, needsWords, ROLE_KEYS, roleName, trackName } from "./words.js";

/** @import { ControlEvent } from "../../web/ui/controls.js" */
/** @import { Rules, Tuning } from "../hosting/wire.py" */
/** @typedef {{place: string, label: string, shown: string}} Lockable */

/** Each measure that can have a target, and its unit. */
const MEASURES = { score: "", dilemmas: "", busts: "%", waste: "%", ties: "%", roles: "%" };
const USUAL = { locks: ["limit"], targets: /** @type {Record<string, string[]>} */ ({}), seed: 1 };

/** @type {{question: string, tuning: Tuning} | null} so that a search that was stopped or cut off can go on */
let last = null;

/**
 * @param {Rules} rules
 * @param {(tuned: Rules) => void} take
 */
export function tuningDialog(rules, take) {
  const plan = { ...structuredClone(USUAL), ...recall("burst.tuning", {}) };
  const rows = lockables(rules);
  /** @type {AbortController | null} */
  let running = null;
  let fault = "";

  function question() {
    const places = rows.flatMap(([, numbers]) => numbers.map(({ place }) => place));
    const targets = Object.entries(MEASURES).flatMap(([name, unit]) => {
      const ends = [0, 1].map((end) => (plan.targets[name]?.[end] ? plan.targets[name][end] + unit : ""));
      return ends.some(Boolean) ? `${name}=${ends.join("..")}` : [];
    });
    return { rules, locks: places.filter((place) => plan.locks.includes(place)), targets, seed: plan.seed };
  }

  const sofar = () => (last?.question === JSON.stringify(question()) ? last.tuning : null);

  async function run() {
    const { signal } = (running = new AbortController());
    fault = "";
    draw();
    body.querySelector("progress")?.scrollIntoView({ block: "center" });
    try {
      while (!sofar()?.finished) {
        const tuning = await api(
          "POST /api/burst/tune",
          { ...question(), bookmark: sofar()?.bookmark },
          signal,
        );
        last = { question: JSON.stringify(question()), tuning };
        draw();
      }
    } catch (error) {
      if (!signal.aborted) fault = reasonFor(error);
    }
    running = null;
    draw();
  }

  function edited() {
    remember("burst.tuning", plan);
    draw();
  }

  /** @param {ControlEvent} event */
  function setSeed({ currentTarget }) {
    plan.seed = Math.min(1e9, Math.abs(Math.trunc(Number(currentTarget.value))));
    edited();
  }

  const body = h("div", { class: "stack" });
  const seed = h("input", {
    type: "number",
    min: 0,
    inputmode: "numeric",
    value: plan.seed,
    oninput: setSeed,
  });
  const seedField = field(t("burst.tune.seed"), seed, t("burst.tune.seed.hint"));
  const targets = targetGrid(rules, plan.targets, edited);
  // Not `button`, which would ignore the press that stops a search while the press that began it is at work.
  const starter = h("button", { type: "button", onclick: () => (running ? running.abort() : run()) });
  const taker = button(t("burst.tune.take"), () => {
    take(/** @type {Tuning} */ (sofar()).rules);
    dialog.close();
  });

  function draw() {
    const tuning = sofar();
    const verb = running ? "stop" : tuning ? "resume" : "start";
    update(starter, { class: ["button", !tuning?.changed && "primary"], hidden: Boolean(tuning?.finished) });
    render(starter, () => t(`burst.tune.${verb}`));
    update(taker, { class: "button primary", hidden: !tuning?.changed });
    const [step, steps] = [tuning?.bookmark.step, tuning?.steps];
    const count =
      tuning &&
      t(tuning.finished ? "burst.tune.done" : "burst.tune.progress", { step, steps, count: tuning.unmet });
    const underWay = running || (tuning && !tuning.finished);
    render(body, () => [
      h("p", {}, t("burst.tune.intro")),
      h("p", { class: "fault", role: "alert" }, fault),
      underWay && h("progress", { "aria-label": t("burst.tune"), max: steps, value: step }),
      h("p", { role: "status" }, count),
      h("div", { class: "burst-tuned" }, !running && tuning?.parts.map(outcomePart)),
      h(
        "fieldset",
        { class: "burst-tuning stack", disabled: running !== null },
        h("h3", {}, t("burst.tune.locks")),
        rows.map(([name, numbers]) => lockRow(name, numbers, plan, edited)),
        h("h3", {}, t("burst.tune.targets")),
        targets,
        seedField,
      ),
    ]);
  }

  const dialog = openDialog(t("burst.tune"), body, {
    actions: [starter, taker],
    look: "burst-tuning-dialog",
  });
  dialog.closed.then(() => running?.abort());
  draw();
}

/** @param {Tuning["parts"][number]} part */
function outcomePart([heading, lines]) {
  const items = lines.map((line) => h("li", {}, line));
  return [h("h3", {}, heading), items.length > 0 && h("ul", {}, items)];
}

/**
 * The numbers that the tuner may change, in named rows. Tracks and roles go by id, so a lock outlives a move.
 * @param {Rules} rules
 * @returns {[name: string, numbers: Lockable[]][]}
 */
function lockables(rules) {
  const word = (/** @type {string} */ key) => t(`burst.place.${key}`);
  /** @type {(place: string, owner: string, name: string, value?: number) => Lockable} */
  const named = (place, owner, name, value = 0) => ({
    place,
    label: `${owner}: ${name} ${value}`,
    shown: `${name} ${value}`,
  });
  const basics = /** @type {const} */ (["limit", "bust_points", "exact_bonus"]).filter((key) => key in rules);
  /** @type {[string, Lockable[]][]} */
  const rows = [
    [t("burst.edit.basics"), basics.map((key) => named(key, t("burst.edit.basics"), word(key), rules[key]))],
  ];
  for (const track of rules.tracks) {
    const numbers = track.boxes.flatMap((box, index) =>
      ["cost", "gain"].map((key, part) => ({
        place: `tracks.${track.id}.boxes[${index + 1}].${key}`,
        label: `${trackName(track)} ${index + 1}: ${word(key)} ${box[part]}`,
        shown: `${part ? (track.effect === "score" ? "★" : "+") : ""}${box[part]}`,
      })),
    );
    rows.push([trackName(track), numbers]);
  }
  for (const role of rules.roles ?? []) {
    const keys = ROLE_KEYS.filter((key) => role[key] || key === "score");
    rows.push([
      roleName(role),
      keys.map((key) => named(`roles.${role.id}.${key}`, roleName(role), word(key), role[key])),
    ]);
  }
  rules.bonuses?.forEach((bonus, index) => {
    const [place, name] = [`bonuses[${index + 1}]`, inLanguage(bonus.name) ?? needsWords(rules, bonus)];
    const needs = rules.tracks
      .filter(({ id }) => Object.hasOwn(bonus.needs, id))
      .map((track) => named(`${place}.needs.${track.id}`, name, trackName(track), bonus.needs[track.id]));
    rows.push([name, [...needs, named(`${place}.score`, name, word("score"), bonus.score)]]);
  });
  const payouts = rules.payout.map(([total, points], index) =>
    named(`payout[${index + 1}]`, word("payout"), `${total} →`, points),
  );
  return rules.payout.every(([total, points]) => total === points)
    ? rows
    : [...rows, [word("payout"), payouts]];
}

/**
 * @param {string} name its button locks the whole row, or frees it
 * @param {Lockable[]} numbers
 * @param {{locks: string[]}} plan
 * @param {() => void} edited
 */
function lockRow(name, numbers, plan, edited) {
  const isLocked = (/** @type {Lockable[]} */ some) => some.every(({ place }) => plan.locks.includes(place));
  const sets = [numbers, ...numbers.map((number) => [number])];
  const buttons = sets.map((some, index) => {
    const onclick = () => {
      const places = some.map(({ place }) => place);
      plan.locks = [
        ...plan.locks.filter((place) => !places.includes(place)),
        ...(isLocked(some) ? [] : places),
      ];
      edited();
    };
    const label = index ? some[0].label : t("burst.tune.lock_all", { name });
    return h(
      "button",
      { type: "button", class: "burst-lock", "aria-label": label, "aria-pressed": isLocked(some), onclick },
      icon("lock"),
      index ? some[0].shown : name,
    );
  });
  const paired = numbers[0].place.startsWith("tracks");
  return h(
    "div",
    { class: "burst-lock-row" },
    buttons[0],
    h("div", { class: paired && "paired" }, buttons.slice(1)),
  );
}

/**
 * @param {Rules} rules
 * @param {Record<string, string[]>} targets edited in place: for each measure, its two ends as typed
 * @param {() => void} edited
 */
function targetGrid(rules, targets, edited) {
  if (!rules.roles) delete targets.roles;
  const lines = Object.entries(MEASURES)
    .filter(([name]) => name !== "roles" || rules.roles)
    .map(([name, unit]) => {
      const label = t(`burst.measure.${name}`) + (unit && ` (${unit})`);
      const ends = ["least", "most"].map((key, end) => {
        const words = t(`burst.tune.${key}`);
        const props = {
          type: "number",
          min: 0,
          step: "any",
          placeholder: words,
          "aria-label": `${label}: ${words}`,
        };
        const input = h("input", { ...props, value: targets[name]?.[end] });
        input.addEventListener("input", () => {
          (targets[name] ??= ["", ""])[end] = input.value && String(Number(input.value));
          edited();
        });
        return input;
      });
      return [h("span", { "aria-hidden": true }, label), ...ends];
    });
  return h("div", { class: "burst-targets" }, lines);
}
