/** A tournament's page. A player's next seat comes first, and then whatever its director has to do. */

import { h } from "../../../web/core/dom.js";
import { screenOf } from "../../../web/core/games.js";
import { dateAndTime, t } from "../../../web/core/i18n.js";
import { loadHall } from "../../../web/core/session.js";
import { invitation } from "../../../web/table/invitation.js";
import { buttonLink, downloadLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, section, smallPrint, tagList, twoColumns } from "../../../web/ui/layout.js";
import { titleOf } from "./calls.js";
import { directorPanel } from "./director.js";
import { entriesPanel } from "./entries.js";
import { Feed } from "./feed.js";
import { roundsPanel } from "./matches.js";
import { ownPanel } from "./seat.js";
import { bracket, crosstable, standingsTable } from "./standings.js";
import { actLine, headline } from "./words.js";

/** @import { TournamentPage } from "../routes/following.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const [feed] = await Promise.all([Feed.open(id, signal), loadHall()]);
  const game = await screenOf(feed.latest.game);
  const rounds = roundsPanel(feed);
  const content = feed.show(h("div", { class: "page" }), (tournament) => {
    const { state, plan, rules } = tournament;
    const [hasBegun, entries] = [tournament.matches.length > 0, entriesPanel(feed)];
    return [
      h(
        "div",
        { class: "stack tight" },
        h("h1", {}, titleOf(tournament)),
        h("p", { class: "muted" }, headline(tournament)),
      ),
      ownPanel(feed),
      twoColumns(
        [state === "open" ? entries : directorPanel(feed), hasBegun && rounds()],
        [
          state === "open" && directorPanel(feed),
          hasBegun && section(t("tournament.standings"), standingsTable(tournament)),
          sharing(tournament, game.describe(rules, plan.format === "duplicate")),
        ],
      ),
      bracket(tournament),
      crosstable(tournament),
      state !== "open" && twoColumns(entries, actsPanel(tournament)),
    ];
  });
  return { title: titleOf(feed.latest), content };
}

/**
 * @param {TournamentPage} tournament
 * @param {string[]} rules
 */
function sharing(tournament, rules) {
  const { id, plan, club, series, matches, starts_at } = tournament;
  const [path, files] = [`/tournaments/${id}`, `/api/tournaments/${id}`];
  const terms = [
    ...rules,
    plan.format === "duplicate" && t(`game.${tournament.game}.parts`, { count: plan.parts }),
    plan.round_minutes && t("tournament.limit", { minutes: plan.round_minutes }),
    plan.playoff > 0 && t("tournament.playoff", { count: plan.playoff }),
    plan.cards === "online" && t(`tournament.absent.${plan.absent}.rule`),
    plan.members_only && t("table.admits.members"),
  ];
  const links = [
    buttonLink([icon("screen"), t("tournament.screen")], `${path}/screen`),
    matches.length > 0 && [
      buttonLink([icon("print"), t("tournament.print")], `${path}/print`),
      downloadLink(t("tournament.csv"), `${files}/results.csv`),
      downloadLink(t("tournament.csv.matches"), `${files}/results.csv?of=matches`),
    ],
    starts_at !== null && downloadLink(t("tournament.calendar"), `${files}/dates.ics`),
    series && buttonLink([icon("again"), t("tournament.series")], `/series/${series}`),
    club && buttonLink([icon("shield"), t("tournament.club")], `/clubs/${club}`),
  ];
  return h(
    "section",
    { class: "panel stack" },
    invitation(tournament, t("tournament.link")),
    h("div", { class: "row cup-links" }, links),
    tagList(terms.filter(Boolean)),
  );
}

/** @param {TournamentPage} tournament */
function actsPanel(tournament) {
  const rows = tournament.acts.map((act) =>
    h("li", {}, h("div", {}, actLine(tournament, act), smallPrint(dotted([act.by, dateAndTime(act.at)])))),
  );
  return rows.length > 0 && section(t("tournament.acts"), h("ul", { class: "listing" }, rows.reverse()));
}
