/** Where a real table's code leads: to the game's scorepad, and from there back here with the result. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { games } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { here } from "../../../web/core/router.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, narrowPage } from "../../../web/ui/layout.js";
import { titleOf } from "./calls.js";
import { resultForm } from "./result-form.js";
import { claimLine, sideName, timeNote } from "./words.js";

/** @import { MatchPage } from "../routes/matches.py" */

const POLL_MS = 5000;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id: tournament_id, match: match_id, key }, query, signal }) {
  const own = { tournament_id, match_id, key };
  const load = () => api("GET /api/tournaments/{tournament_id}/matches/{match_id}", own, signal);
  let shown = await load();
  const { match, rules, game } = shown;
  const [heading, contest] = [t("tournament.seat", match), await games.get(game)?.contest?.()];
  const real = {
    title: dotted([titleOf(shown), heading]),
    names: namesBySeat(shown),
    rules,
    path: here().pathname,
  };
  const isOpen = () => shown.state === "running" && !shown.match.decided && shown.match.cards === "real";
  if (contest?.openScorepad && isOpen() && !query.has("scores") && match.claims.length === 0)
    await contest.openScorepad(real, true);

  const brought = query.get("scores")?.split(",").map(Number) ?? null;
  const start = { scores: brought, winner: query.get("winner") ? Number(query.get("winner")) : null };
  const entry = resultForm(
    match.sides.map((side) => sideName(shown, side)),
    start,
    t("tournament.send"),
    async (scores, winner) => {
      await api("POST /api/tournaments/{tournament_id}/matches/{match_id}/claims", {
        ...own,
        scores,
        winner,
      });
      await refresh();
    },
  );
  const panel = h("section", { class: "panel stack" });
  const draw = () =>
    render(panel, () => [
      h("p", { role: "status" }, stateWords(shown)),
      isOpen() && entry,
      h(
        "div",
        { class: "row" },
        isOpen() &&
          contest?.openScorepad &&
          button([icon("sheet"), t("tournament.keep_score")], () => contest.openScorepad?.(real, false)),
        buttonLink(t("tournament.back"), `/tournaments/${tournament_id}`),
      ),
    ]);

  async function refresh() {
    shown = await load();
    draw();
  }

  setTimeout(() => every(POLL_MS, () => document.hidden || refresh().catch(() => {}), signal), POLL_MS);
  return narrowPage(heading, h("p", { class: "muted" }, titleOf(shown)), draw());
}

/** @param {MatchPage} shown */
function stateWords(shown) {
  const { match, state, now } = shown;
  const claim = match.claims.at(-1);
  if (match.decided) return t("tournament.counted", { result: claimLine(shown, match, match) });
  if (state !== "running") return t(`error.tournament_${state}`);
  if (match.cards === "online") return t("error.match_online");
  if (claim) return t("tournament.awaiting", { result: claimLine(shown, match, claim) });
  return dotted([t("tournament.send.lead"), match.ends_at !== null && timeNote(match.ends_at, now)]);
}

/**
 * A pair that was entered under one name is numbered.
 * @param {MatchPage} shown
 */
function namesBySeat({ match, entries, seats }) {
  /** @type {string[]} */
  const names = [];
  seats.forEach((ofSide, side) => {
    const people = match.sides[side].flatMap((id) => entries.find((entry) => entry.id === id)?.people ?? []);
    ofSide.forEach(
      (seat, place) =>
        (names[seat] = people.length < ofSide.length ? `${people[0]} ${place + 1}` : people[place]),
    );
  });
  return names;
}
