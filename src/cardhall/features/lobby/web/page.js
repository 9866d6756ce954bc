import { api } from "../../../web/core/api.js";
import { h, render, update } from "../../../web/core/dom.js";
import { features } from "../../../web/core/features.js";
import { gameName, games, screenOf } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { termsOf } from "../../../web/table/invitation.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, listingRow, narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { gameSign, sitters } from "../../../web/ui/listing.js";
import { onlinePanel } from "./online.js";

/** @import { Listing } from "../../../hall/listing.py" */

const POLL_MS = 3000;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const lists = { waiting: h("div"), playing: h("div") };
  const people = await onlinePanel(signal);

  async function refresh() {
    const { tables: offered, online } = await api("GET /api/lobby", {}, signal);
    const tables = offered.filter(({ game }) => games.has(game));
    const modules = await Promise.all(tables.map(({ game }) => screenOf(game)));
    for (const [status, holder] of Object.entries(lists)) {
      render(holder, () => {
        const rows = tables.flatMap((table, place) =>
          table.status === status ? tableRow(table, modules[place]) : [],
        );
        return rows.length
          ? h("ul", { class: "listing" }, rows)
          : h("p", { class: "muted" }, t(`lobby.${status}.none`));
      });
    }
    people.show(online);
  }

  await refresh();
  // A failed refresh leaves the last list standing until the next.
  setTimeout(() => every(POLL_MS, () => document.hidden || refresh().catch(() => {}), signal), POLL_MS);

  const make = (/** @type {string} */ game) =>
    buttonLink([icon("plus"), t("lobby.make", { game: gameName(game) })], `/${game}/new?friends`, {
      class: "primary",
    });
  const sections = Object.entries(lists).map(([status, holder]) => section(t(`lobby.${status}`), holder));
  const others = await Promise.all(features.flatMap((feature) => feature.inLobby?.(signal) ?? []));
  return narrowPage(
    t("nav.lobby"),
    h("div", { class: "columns", vars: { column: "240px" } }, [...games.keys()].map(make)),
    sections,
    people.element,
    others.length > 0 && h("div", { class: "panel" }, h("ul", { class: "listing" }, others)),
  );
}

/**
 * @param {Listing} table
 * @param {import("../../../web/table/types.js").GameModule} game
 */
function tableRow(table, game) {
  const count = table.seats.filter(({ name, bot, deleted }) => !name && !bot && !deleted).length;
  const waiting = table.status === "waiting";
  const heading = [
    table.title,
    gameName(table.game),
    waiting ? t("lobby.open", { count }) : table.rated && t("table.rated"),
    waiting && table.host_away && t("lobby.host_away"),
  ];
  const words = [
    h("b", {}, dotted(heading)),
    h("span", { class: "clip" }, sitters(table.seats)),
    smallPrint(dotted(termsOf(table, game))),
  ];
  const link = buttonLink(t(waiting ? "lobby.join" : "lobby.watch"), `/t/${table.id}`, {
    class: ["small", waiting && "primary"],
  });
  return update(listingRow(gameSign(table.game), words, link), { "data-key": table.id });
}
