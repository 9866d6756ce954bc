/** A weekly series: its table, and its weeks. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { boardTable } from "../../../web/ui/board.js";
import { narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { titleOf } from "./calls.js";
import { listedRow } from "./list.js";
import { rankedName } from "./standings.js";

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const { tournaments, standings } = await api("GET /api/series/{series_id}", { series_id: id }, signal);
  const rows = standings.map(({ rank, name, points, played, won }) => [
    rankedName(rank, name),
    h("b", {}, points),
    played,
    won,
  ]);
  const headings = ["name", "points", "weeks", "wins"].map((key) => t(`tournament.${key}`));
  return narrowPage(
    titleOf(tournaments[0]),
    section(
      t("tournament.series"),
      rows.length > 0 && boardTable(t("tournament.series"), headings, rows),
      smallPrint(t("tournament.series.points")),
    ),
    section(t("tournament.weeks"), h("ul", { class: "listing" }, tournaments.map(listedRow))),
  );
}
