import { api, transport } from "../../web/core/api.js";
import { h, links, render, stylesheets } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { hall } from "../../web/core/session.js";
import { recall, remember } from "../../web/core/settings.js";
import { friendsOptions, openTable } from "../../web/table/setup.js";
import { buttonLink, choice, field, form, submitButton } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { narrowPage, smallPrint } from "../../web/ui/layout.js";
import { rulesLink } from "./links.js";
import { checked, sources } from "./shelf.js";
import { PRESETS } from "./words.js";

/** @import { Rules } from "../hosting/wire.py" */

stylesheets(import.meta.url, "setup.css");

const USUAL = {
  company: "bots",
  /** At one device, the people alone. */
  players: 3,
  /** Those that join the people at one device. */
  bots: 0,
  level: "mixed",
  choices: "secret",
  roles: "draw",
  rules: PRESETS[0],
};
const COMPANIES = ["solo", "bots", ...(transport.onDevice ? [] : ["friends"]), "device"];
const MOST_NAME = 24;

/** @typedef {typeof USUAL} Plan */

/** @returns {Plan} */
function remembered() {
  const plan = { ...USUAL, ...recall("burst.setup", {}) };
  return COMPANIES.includes(plan.company) ? plan : { ...plan, company: USUAL.company };
}

/** @param {Plan} plan */
function seatsFor({ company, players, bots, level }) {
  const levels = level === "mixed" ? hall.games.burst.levels.toReversed() : [level];
  const someBots = (/** @type {number} */ length) =>
    Array.from({ length }, (_, index) => levels[index % levels.length]);
  if (company === "device") return [...Array(players).fill("me"), ...someBots(bots)];
  if (company === "friends") return ["me", ...Array(players - 1).fill("open")];
  return ["me", ...someBots(company === "solo" ? 0 : players - 1)];
}

/**
 * One click: as last time, unless that needs other people or a ruleset from the workshop.
 * @param {Rules} [rules]
 */
export function quickStart(rules) {
  const plan = remembered();
  const seats = seatsFor(["solo", "bots"].includes(plan.company) ? plan : { ...plan, company: "bots" });
  const preset = PRESETS.includes(plan.rules) ? plan.rules : USUAL.rules;
  return openTable({
    game: "burst",
    rules: rules ?? preset,
    seats,
    choices: plan.choices,
    roles: plan.roles,
  });
}

export function friendsTable() {
  const plan = { ...remembered(), company: "friends" };
  const rules = PRESETS.includes(plan.rules) ? plan.rules : USUAL.rules;
  return { rules, seats: seatsFor(plan), choices: plan.choices, roles: plan.roles };
}

/** @param {import("../../web/core/router.js").Visit} visit */
export async function page({ query, signal }) {
  const playtest = query.get("playtest");
  const tested =
    playtest &&
    (await api("GET /api/burst/playtests/{playtest_id}", { playtest_id: playtest }, signal)).rules;
  const plan = {
    ...remembered(),
    ...((query.has("friends") || tested) && { company: "friends" }),
    ...(query.has("workshop") && { rules: "draft" }),
  };
  /** Read afresh each time, since the workshop may be open in another tab. */
  const chosenRules = () =>
    tested || (sources().find(({ value }) => value === plan.rules) ?? sources()[0]).rules;
  if (!sources().some(({ value }) => value === plan.rules)) plan.rules = USUAL.rules;
  /** @type {string[]} */
  const names = recall("burst.names", []);
  const friends = friendsOptions("burst");
  const panel = h("div", { class: "panel" });
  const howTo = h("a", { class: "button quiet" }, icon("help"), t("burst.how_to"));

  /**
   * @template {keyof Plan} Key
   * @param {Key} key
   * @param {{value: Plan[Key], label: string, hint?: string}[]} options
   */
  function pick(key, options, legend = t(`burst.setup.${key}`)) {
    return choice(legend, options, plan[key], (value) => {
      plan[key] = value;
      draw();
      remember("burst.setup", plan);
    });
  }

  function draw() {
    const { max_seats: most, levels } = hall.games.burst;
    const rules = chosenRules();
    const [device, others] = [plan.company === "device", plan.company !== "solo"];
    plan.bots = Math.min(plan.bots, most - plan.players);
    const withBots = plan.company === "bots" || (device && plan.bots > 0);
    const withRoles = typeof rules === "string" ? rules !== "standard" : Boolean(rules.roles?.length);
    howTo.href = links.to(rulesLink(rules));
    return render(panel, () =>
      form(
        start,
        pick("company", tiles("burst.company", COMPANIES)),
        others && pick("players", counts(2, most), t(device ? "burst.setup.people" : "burst.setup.players")),
        device && nameFields(names, plan.players),
        device && plan.players < most && pick("bots", counts(0, most - plan.players)),
        withBots && pick("level", [...tiles("level", levels), ...tiles("burst.level", ["mixed"])]),
        others && pick("choices", tiles("burst.choices", ["secret", "aloud"])),
        plan.company === "friends" && friends.element,
        tested ? smallPrint(t("burst.playtest.told")) : pick("rules", sources()),
        withRoles && pick("roles", tiles("burst.roles", ["draw", "choose"])),
        submitButton([icon("play"), t("burst.setup.start")], "primary big"),
      ),
    );
  }

  async function start() {
    const rules = chosenRules();
    if (typeof rules !== "string") await checked(rules);
    const named = Array.from({ length: plan.players }, (_, seat) => names[seat]?.trim() || null);
    await openTable({
      game: "burst",
      rules,
      seats: seatsFor(plan),
      choices: plan.choices,
      roles: plan.roles,
      playtest,
      ...(plan.company === "device" && { names: named }),
      ...(plan.company === "friends" && friends.terms),
    });
  }

  const further = [
    howTo,
    buttonLink([icon("pencil"), t("burst.workshop")], "/burst/workshop", { class: "quiet" }),
  ];
  return narrowPage(t("game.burst"), draw(), h("div", { class: "row centred" }, further));
}

/**
 * @param {string[]} names edited in place, and remembered
 * @param {number} count
 */
function nameFields(names, count) {
  const fields = Array.from({ length: count }, (_, seat) => {
    const oninput = (/** @type {import("../../web/ui/controls.js").ControlEvent} */ { currentTarget }) =>
      remember("burst.names", Object.assign(names, { [seat]: currentTarget.value }));
    const input = h("input", { value: names[seat], maxlength: MOST_NAME, autocomplete: "off", oninput });
    return field(t("burst.setup.name", { number: seat + 1 }), input);
  });
  return h("div", { class: "burst-names" }, fields);
}

/**
 * @param {number} least
 * @param {number} most
 */
function counts(least, most) {
  return Array.from({ length: most - least + 1 }, (_, index) => ({
    value: least + index,
    label: `${least + index}`,
  }));
}

/**
 * @param {string} prefix
 * @param {string[]} values
 */
function tiles(prefix, values) {
  return values.map((value) => ({
    value,
    label: t(`${prefix}.${value}`),
    hint: t(`${prefix}.${value}.hint`),
  }));
}
