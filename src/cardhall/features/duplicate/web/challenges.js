/** The challenges that this player has made or played. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { date, number, t } from "../../../web/core/i18n.js";
import { loadHall, player } from "../../../web/core/session.js";
import { gameSign } from "../../../web/ui/listing.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, listingRow, narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { dailyGames, titleOf } from "./start.js";

/** @import { ChallengeListing } from "../storage/deal_sets.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  const challenges = player ? (await api("GET /api/challenges", {}, signal)).challenges : [];
  const make = (/** @type {string} */ game) =>
    buttonLink([icon("plus"), t("challenge.new", { game: gameName(game) })], `/challenges/new/${game}`, {
      class: "primary",
    });
  return narrowPage(
    t("home.challenges"),
    h("p", { class: "muted" }, t("challenge.lead")),
    h("div", { class: "columns", vars: { column: "240px" } }, dailyGames().map(make)),
    challenges.length > 0 &&
      section(t("challenge.yours"), h("ul", { class: "listing" }, challenges.map(row))),
  );
}

/** @param {ChallengeListing} challenge */
function row(challenge) {
  const { id, game, open, created_at, state, score, finished } = challenge;
  const facts = [
    date(created_at),
    t("challenge.finishers", { count: finished }),
    state === "finished"
      ? t("challenge.own_score", { score: number(score ?? 0) })
      : t(`challenge.state.${state}`),
    !open && t("challenge.closed"),
  ];
  const link = h("a", { class: "clip", href: `/c/${id}` }, h("b", {}, titleOf(challenge)));
  return listingRow(gameSign(game), [link, smallPrint(dotted(facts))]);
}
