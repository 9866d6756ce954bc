/** Lists of tournaments: a player's own, and a club's. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { date, dateAndTime, t } from "../../../web/core/i18n.js";
import { loadHall, player } from "../../../web/core/session.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, iconSign, listingRow, narrowPage, smallPrint } from "../../../web/ui/layout.js";
import { titleOf } from "./calls.js";

/** @import { Listed } from "../storage.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  const own = player?.guest === false ? (await api("GET /api/tournaments", {}, signal)).tournaments : [];
  return narrowPage(
    t("home.tournaments"),
    h("p", { class: "muted" }, t("tournament.lead")),
    buttonLink([icon("plus"), t("tournament.new")], "/tournaments/new", { class: "primary big" }),
    own.length > 0 && h("div", { class: "panel" }, h("ul", { class: "listing" }, own.map(listedRow))),
  );
}

/** @param {Listed} tournament */
export function listedRow(tournament) {
  const { id, state, game, format, starts_at, created_at } = tournament;
  const when = state === "open" && starts_at ? dateAndTime(starts_at) : date(starts_at ?? created_at);
  const link = h("a", { class: "clip", href: `/tournaments/${id}` }, h("b", {}, titleOf(tournament)));
  return listingRow(iconSign("trophy"), [
    link,
    smallPrint(dotted([t(`tournament.state.${state}`), when, gameName(game), t(`format.${format}`)])),
  ]);
}

/** @param {import("../../../web/core/features.js").ClubView} club */
export function clubPart({ id, organises, tournaments }) {
  const among = (/** @type {string[]} */ ...states) =>
    tournaments.filter(({ state }) => states.includes(state));
  return {
    actions:
      organises &&
      buttonLink([icon("plus"), t("tournament.new")], `/tournaments/new?club=${id}`, {
        class: "primary small",
      }),
    coming: among("open", "running").reverse().map(listedRow),
    past: among("over").map(listedRow),
  };
}
