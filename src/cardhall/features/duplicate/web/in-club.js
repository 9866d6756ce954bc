/** A club's challenges, on its page. */

import { h } from "../../../web/core/dom.js";
import { gameName } from "../../../web/core/games.js";
import { date, t } from "../../../web/core/i18n.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { dotted, iconSign, listingRow, smallPrint } from "../../../web/ui/layout.js";
import { dailyGames, titleOf } from "./start.js";

/** @param {import("../../../web/core/features.js").ClubView} club */
export function clubPart({ id, challenges }) {
  /** @param {boolean} open */
  const rows = (open) =>
    challenges
      .filter((challenge) => challenge.open === open)
      .map((challenge) => {
        const link = h("a", { class: "clip", href: `/c/${challenge.id}` }, h("b", {}, titleOf(challenge)));
        const about = dotted([
          t("table.kind.challenge"),
          gameName(challenge.game),
          date(challenge.created_at),
        ]);
        return listingRow(iconSign("flag"), [link, smallPrint(about)]);
      });
  const make = (/** @type {string} */ game) =>
    buttonLink(t("challenge.new", { game: gameName(game) }), `/challenges/new/${game}?club=${id}`, {
      class: "small",
    });
  return { actions: dailyGames().map(make), coming: rows(true), past: rows(false) };
}
