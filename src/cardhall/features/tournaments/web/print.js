/** A tournament on paper: this round's pairings, a slip with a code for each real table, and the results. */

import { api } from "../../../web/core/api.js";
import { h, stylesheets } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { section, smallPrint } from "../../../web/ui/layout.js";
import { titleOf } from "./calls.js";
import { pairings } from "./matches.js";
import { bracket, crosstable, standingsTable } from "./standings.js";
import { headline, sideName } from "./words.js";

stylesheets(import.meta.url, "tournaments.css");

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const tournament = await api("GET /api/tournaments/{tournament_id}", { tournament_id: id }, signal);
  const round = Math.max(1, tournament.round);
  const real = tournament.matches.filter(
    (match) => match.round <= round && match.cards === "real" && !match.decided && !tournament.over,
  );
  const slips = real.map((match) =>
    h(
      "li",
      {},
      h("img", {
        src: `/api/tournaments/${id}/matches/${match.id}/qr.svg`,
        alt: t("tournament.score_table", match),
      }),
      h(
        "div",
        { class: "stack tight" },
        h("h3", {}, t("tournament.seat", match)),
        match.sides.map((side) => h("p", { class: "cup-blank" }, sideName(tournament, side))),
        smallPrint(t("tournament.slip")),
      ),
    ),
  );
  const content = h(
    "div",
    { class: "page cup-print" },
    h(
      "div",
      { class: "row" },
      button([icon("print"), t("tournament.print")], () => print(), { class: "primary" }),
      buttonLink(t("ui.back"), `/tournaments/${id}`),
    ),
    h("div", {}, h("h1", {}, titleOf(tournament)), h("p", { class: "muted" }, headline(tournament))),
    h(
      "div",
      { class: "columns" },
      section(t("tournament.round", { number: round }), pairings(tournament, round)),
      section(t("tournament.standings"), standingsTable(tournament)),
    ),
    bracket(tournament),
    crosstable(tournament),
    slips.length > 0 && h("ul", { class: "plain columns cup-slips" }, slips),
  );
  return { title: titleOf(tournament), content };
}
