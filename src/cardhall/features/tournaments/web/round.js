/** A finished round of a duplicate: what every table did with each hand. */

import { api } from "../../../web/core/api.js";
import { h, stylesheets } from "../../../web/core/dom.js";
import { games, partName } from "../../../web/core/games.js";
import { percent, signed, t } from "../../../web/core/i18n.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { dotted, narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { titleOf } from "./calls.js";
import { sideName } from "./words.js";

stylesheets(import.meta.url, "tournaments.css");

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id: tournament_id, number }, signal }) {
  const [tournament, { tables }] = await Promise.all([
    api("GET /api/tournaments/{tournament_id}", { tournament_id }, signal),
    api(
      "GET /api/tournaments/{tournament_id}/rounds/{number}",
      { tournament_id, number: Number(number) },
      signal,
    ),
  ]);
  const { plan, you } = tournament;
  const game = games.get(tournament.game);
  const contest = await game?.contest?.();

  /** @type {(table: (typeof tables)[number], part: number) => Node} */
  function row({ match: id, scores, shares, digests }, part) {
    const match = /** @type {(typeof tournament.matches)[number]} */ (
      tournament.matches.find((each) => each.id === id)
    );
    const share = shares[part];
    const sides = match.sides.map((side, place) =>
      h(
        "div",
        {},
        h(
          "p",
          { class: "cup-side" },
          h("span", { class: "clip" }, sideName(tournament, side)),
          h("b", {}, share === null ? "–" : percent(Math.abs(place - share))),
        ),
        smallPrint(
          dotted([
            contest?.partWords?.(digests[part], plan.sides[place]),
            signed(place ? -scores[part] : scores[part]),
          ]),
        ),
      ),
    );
    const path = game?.reviewPath?.(`${match.table}`);
    const replay =
      path &&
      (you.entry || you.directs) &&
      buttonLink(t("ui.review"), `${path}?hand=${part + 1}`, {
        class: "small",
        "aria-description": t("tournament.table", match),
      });
    return h(
      "li",
      { "aria-current": match.entries.includes(you.entry ?? "") ? "true" : null },
      h("span", { class: "cup-number" }, match.number),
      h("div", {}, sides),
      replay,
    );
  }

  const parts = Array.from(
    { length: Math.max(0, ...tables.map(({ scores }) => scores.length)) },
    (_, part) => {
      const played = tables
        .filter(({ scores }) => part < scores.length)
        .sort((one, other) => other.scores[part] - one.scores[part]);
      return section(
        partName(tournament.game, part + 1),
        h(
          "ul",
          { class: "listing cup-pairings" },
          played.map((table) => row(table, part)),
        ),
      );
    },
  );
  return narrowPage(
    t("tournament.hands", { number }),
    h("p", {}, h("a", { href: `/tournaments/${tournament_id}` }, titleOf(tournament))),
    smallPrint(t(parts.length ? "tournament.hands.lead" : "tournament.hands.none")),
    parts,
  );
}
