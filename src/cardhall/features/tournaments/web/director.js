/** What a director has to do now: start, accept results, hold the next round, or cancel. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { button, dropdown, field, form, savedToggle, submitButton } from "../../../web/ui/controls.js";
import { confirmed, openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, section, smallPrint } from "../../../web/ui/layout.js";
import { momentInput } from "./options.js";
import { claimLine, sideName } from "./words.js";

/** @import { Feed } from "./feed.js" */
/** @import { MatchView } from "../rules/views.py" */

/** @param {Feed} feed */
export function directorPanel(feed) {
  const { you, over, state, held, matches, series } = feed.latest;
  if (!you.directs || over) return null;
  const hold = (/** @type {boolean} */ on) =>
    feed.change("POST /api/tournaments/{tournament_id}/hold", { held: on });

  async function cancel() {
    const means = t(series && state === "open" ? "tournament.cancel.series" : "tournament.cancel.means");
    if (await confirmed(t("tournament.cancel.ask"), means, t("tournament.cancel")))
      await feed.change("POST /api/tournaments/{tournament_id}/cancel", {});
  }

  const claimed = matches.filter(({ claims }) => claims.length > 0);
  return section(
    t("tournament.directing"),
    state === "open"
      ? starting(feed)
      : [
          claimed.map((match) => claimsOn(feed, match)),
          savedToggle(t("tournament.hold"), held, hold, t("tournament.hold.hint")),
        ],
    h(
      "div",
      { class: "row" },
      state === "open" && dateButton(feed, null),
      button(t("tournament.cancel"), cancel, { class: "small quiet" }),
    ),
  );
}

/** @param {Feed} feed */
function starting(feed) {
  const { why_not_start, plan, rounds } = feed.latest;
  const counts = Array.from(
    { length: 20 },
    (_, less) => /** @type {[number, number]} */ ([less + 1, less + 1]),
  );
  const setRounds = (/** @type {number} */ count) =>
    feed.change("POST /api/tournaments/{tournament_id}/rounds", { rounds: count });
  const start = () => feed.change("POST /api/tournaments/{tournament_id}/start", {});
  return [
    ["swiss", "duplicate", "mixer"].includes(plan.format) &&
      field(t("tournament.option.rounds"), dropdown(counts, rounds, setRounds)),
    button([icon("play"), t(plan.every_days ? "tournament.draw" : "tournament.start")], start, {
      class: "primary big",
      disabled: why_not_start !== null,
    }),
    why_not_start && smallPrint(why_not_start),
  ];
}

/**
 * @param {Feed} feed
 * @param {MatchView} match
 */
function claimsOn(feed, match) {
  const { id: match_id, sides, claims, round, number } = match;
  const names = sides.map((side) => sideName(feed.latest, side)).join(" : ");
  const offers = claims.map((claim) =>
    h(
      "div",
      { class: "row spread" },
      h("b", {}, claimLine(feed.latest, match, claim)),
      button(
        t("ui.accept"),
        () =>
          feed.change("POST /api/tournaments/{tournament_id}/matches/{match_id}/result", {
            match_id,
            ...claim,
          }),
        { class: "primary small" },
      ),
    ),
  );
  const dismiss = () =>
    feed.change("DELETE /api/tournaments/{tournament_id}/matches/{match_id}/claims", { match_id });
  return h(
    "div",
    { class: "stack tight cup-claim", "data-key": match_id },
    smallPrint(dotted([t("tournament.seat", { round, number }), names])),
    claims.length > 1 && h("small", { class: "bad" }, t("tournament.claims_differ")),
    offers,
    h("div", {}, button(t("tournament.dismiss"), dismiss, { class: "small quiet" })),
  );
}

/**
 * @param {Feed} feed
 * @param {number | null} round of a league, or null for the start
 */
export function dateButton(feed, round) {
  function open() {
    let at = round === null ? feed.latest.starts_at : feed.latest.dates[round - 1];
    const save = () =>
      feed.change("POST /api/tournaments/{tournament_id}/date", { round, at: at ?? 0 }).then(dialog.close);
    const input = momentInput(at, (chosen) => (at = chosen), true);
    const dialog = openDialog(
      t("tournament.set_date"),
      form(save, field(t("tournament.option.starts_at"), input), submitButton(t("ui.save"))),
    );
  }
  return button([icon("calendar"), t("tournament.set_date")], open, { class: "small" });
}
