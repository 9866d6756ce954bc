/** The finished games that only this device has, each with its record. */

import { h } from "../../web/core/dom.js";
import { gameName } from "../../web/core/games.js";
import { dateAndTime, t } from "../../web/core/i18n.js";
import { downloadLink } from "../../web/ui/controls.js";
import { dotted, listingRow, section, smallPrint } from "../../web/ui/layout.js";
import { gameSign, scoreLine } from "../../web/ui/listing.js";

const IN_VIEW = 3;

/** @param {import("./upload.js").Kept[]} games newest first */
export function finishedGames(games) {
  const list = (/** @type {typeof games} */ some) => h("ul", { class: "listing" }, some.map(row));
  const older = games.slice(IN_VIEW);
  const folded =
    older.length > 0 &&
    h("details", {}, h("summary", {}, t("home.older", { count: older.length })), list(older));
  return games.length > 0 && section(t("device.finished"), list(games.slice(0, IN_VIEW)), folded);
}

/** @param {import("./upload.js").Kept} game */
function row({ id, listing, refused }) {
  const words = [
    h("a", { href: `/t/${id}` }, h("b", {}, dotted([gameName(listing.game), scoreLine(listing, 0)]))),
    smallPrint(dateAndTime(listing.updated_at)),
    refused && smallPrint(t("device.not_taken", { reason: refused })),
  ];
  return listingRow(
    gameSign(listing.game),
    words,
    downloadLink(t("table.record"), `/api/tables/${id}/record`),
  );
}
