/** Making a tournament: how many are coming and how long there is, and then a format that fits. */

import { api } from "../../../web/core/api.js";
import { fill, h, render, stylesheets, stylesLoaded } from "../../../web/core/dom.js";
import { gameName, games } from "../../../web/core/games.js";
import { t, timeLeft } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { loadHall, player } from "../../../web/core/session.js";
import { choice, field, form, submitButton } from "../../../web/ui/controls.js";
import { dotted, narrowPage } from "../../../web/ui/layout.js";
import { complain } from "../../../web/ui/notices.js";
import { signUpButtons } from "../../../web/ui/sign-up.js";
import { fineOptions, NO_OPTIONS, optionsToSend } from "./options.js";

/** @import { Suggestion } from "../rules/advice.py" */

stylesheets(import.meta.url, "tournaments.css");

const TITLE_LENGTH = 60;
const MINUTES = [60, 120, 180, 240];

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ query, signal }) {
  await loadHall();
  if (!player || player.guest)
    return narrowPage(t("tournament.new"), h("p", {}, t("tournament.account_needed")), signUpButtons());
  const club = query.get("club");
  const asked = {
    game: [...games.keys()][0],
    cards: /** @type {"online" | "real"} */ ("online"),
    people: 16,
    minutes: 120,
  };
  const options = { ...NO_OPTIONS, members_only: club !== null };
  const title = h("input", {
    required: true,
    maxlength: TITLE_LENGTH,
    placeholder: t("tournament.title.example"),
  });
  const [formats, fine, rulesHolder] = [h("div", { class: "stack" }), h("div", { class: "stack" }), h("div")];
  /** @type {import("../../../web/core/games.js").ChallengeOptions | undefined} */
  let rules;
  /** @type {Suggestion[]} */
  let suggestions = [];
  /** @type {string | undefined} the format that was tapped, while it can still be played */
  let wanted;
  let advising = Promise.resolve();
  const chosen = () => suggestions.find(({ format }) => format === wanted) ?? suggestions.at(0);

  function draw() {
    const pick = (/** @type {string} */ format) => {
      wanted = format;
      draw();
    };
    const suggestion = chosen();
    render(formats, () =>
      suggestion
        ? [
            choice(t("tournament.format"), suggestions.map(tile), suggestion.format, pick),
            h("p", { role: "status" }, forecast(suggestion, options, asked.people)),
          ]
        : h("p", { class: "bad", role: "status" }, t("tournament.no_format")),
    );
    render(fine, () => suggestion && fineOptions(options, suggestion, asked.cards, club !== null, draw));
  }

  function advise() {
    const own = (advising = api("POST /api/tournament-advice", { ...asked, ...rules?.chosen() }, signal).then(
      (advice) => {
        if (own !== advising) return;
        suggestions = advice.suggestions;
        draw();
      },
    ));
    return own;
  }

  /** @param {Partial<typeof asked>} changes */
  const ask = (changes) => Object.assign(asked, changes) && advise().catch(complain);

  /** @param {string} game */
  async function chooseGame(game) {
    const contest = await games.get(game)?.contest?.();
    await stylesLoaded();
    rules = contest?.matchOptions(() => ask({}));
    fill(rulesHolder, rules?.rules);
    await ask({ game });
  }

  async function submit() {
    await advising.catch(advise);
    const suggestion = chosen();
    if (!suggestion) return;
    const { game, cards } = asked;
    const made = await api("POST /api/tournaments", {
      game,
      cards,
      club,
      title: title.value,
      rules: rules?.chosen().rules,
      ...optionsToSend(options, suggestion),
    });
    await go(`/tournaments/${made.id}`, { replace: true });
  }

  await chooseGame(asked.game);
  const people = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 2,
    max: 512,
    required: true,
    value: asked.people,
  });
  people.addEventListener("input", () => people.validity.valid && ask({ people: people.valueAsNumber }));
  const ways = /** @type {const} */ (["online", "real"]).map((value) => ({
    value,
    label: t(`tournament.cards.${value}`),
  }));
  const spans = MINUTES.map((value) => ({ value, label: t("tournament.hours", { count: value / 60 }) }));
  const controls = form(
    submit,
    h(
      "section",
      { class: "panel stack" },
      field(t("tournament.title"), title),
      choice(
        t("tournament.game"),
        [...games.keys()].map((value) => ({ value, label: gameName(value) })),
        asked.game,
        chooseGame,
      ),
      choice(t("tournament.where"), ways, asked.cards, (cards) => ask({ cards })),
      field(t("tournament.people"), people, t("tournament.people.hint")),
      choice(t("tournament.time"), spans, asked.minutes, (minutes) => ask({ minutes })),
    ),
    h(
      "section",
      { class: "panel stack" },
      formats,
      h("details", {}, h("summary", {}, t("tournament.more")), fine),
    ),
    h("details", { class: "cup-rules" }, h("summary", {}, t("setup.rules")), rulesHolder),
    submitButton(t("tournament.make"), "primary big"),
  );
  // A browser cannot point at a wrong value that is folded away.
  controls.addEventListener(
    "invalid",
    ({ target }) =>
      /** @type {Element} */ (target).closest("form > details, section > details")?.setAttribute("open", ""),
    { capture: true },
  );
  return narrowPage(t("tournament.new"), controls);
}

/** @param {Suggestion} suggestion */
function tile({ format, rounds, minutes }) {
  const length = dotted([t("tournament.rounds", { count: rounds }), timeLeft(minutes * 60)]);
  return { value: format, label: t(`format.${format}`), hint: length };
}

/**
 * @param {Suggestion} suggestion
 * @param {typeof NO_OPTIONS} options
 * @param {number} people
 */
function forecast(suggestion, options, people) {
  const { format, entries, game_minutes, break_minutes } = suggestion;
  const sent = optionsToSend(options, suggestion);
  const count = (sent.rounds ?? suggestion.rounds) + Math.log2(sent.playoff || 1);
  const each = Math.min(game_minutes * (sent.parts / NO_OPTIONS.parts), sent.round_minutes ?? Infinity);
  const length = sent.every_days
    ? t("tournament.forecast.league", { count, days: sent.every_days })
    : t("tournament.forecast", { count, time: timeLeft(60 * count * (each + break_minutes)) });
  const limit = sent.round_minutes && t("tournament.forecast.limit", { minutes: sent.round_minutes });
  return [
    t(`format.${format}.hint`),
    " ",
    h("b", {}, length),
    " ",
    limit,
    " ",
    entries < people && people % 2 === 1 && t("tournament.odd_one"),
  ];
}
