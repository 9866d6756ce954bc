/** What someone asked to a table needs: its terms and its link. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, buttonLink, fieldWithButton } from "../ui/controls.js";
import { copyText } from "../ui/copy.js";
import { icon } from "../ui/icons.js";
import { smallPrint, tagList } from "../ui/layout.js";
import { isDealt } from "./kinds.js";

/** @import { Room } from "./room.js" */
/** @import { GameModule } from "./types.js" */

/** @typedef {{kind: string, rules: any, clock?: number | null, admits?: string}} Terms */

/**
 * @param {Terms} table
 * @param {GameModule} game
 */
export function termsOf({ kind, rules, clock, admits = "anyone" }, game) {
  const own = [
    clock && t("table.clock", { count: clock }),
    admits !== "anyone" && t(`table.admits.${admits}`),
  ];
  return [...game.describe(rules, isDealt(kind)), ...own.flatMap((term) => term || [])];
}

/**
 * @param {Terms} table
 * @param {GameModule} game
 */
export function termTags(table, game) {
  return tagList(termsOf(table, game));
}

/**
 * It opens in a new tab, so that the player stays at the table.
 * @param {Terms & {game: string}} table
 * @param {GameModule} game
 */
export function howToLink({ game: name, kind, rules }, game) {
  const href = game.howTo?.(rules, isDealt(kind)) ?? `/${name}/rules`;
  return buttonLink([icon("help"), t("home.how_to")], href, { target: "_blank" });
}

/**
 * @param {{share_url: string}} invited a table or a challenge
 * @param {string} label
 */
export function invitation({ share_url: url }, label) {
  const address = h("input", { readonly: true, value: url, onfocus: () => address.select() });
  const copy = () => copyText(url, t("table.copied"));
  return fieldWithButton(label, address, button([icon("copy"), t("table.copy")], copy));
}

/**
 * Says so if a link works on this computer only.
 * @param {{share_url: string}} invited
 */
export function loopbackAdvice({ share_url }) {
  const onlyHere = ["127.0.0.1", "localhost", "[::1]"].includes(new URL(share_url).hostname);
  return onlyHere && [t("table.invite.loopback"), " ", h("code", {}, "cardhall --lan")];
}

/** @param {Room} room */
export function invitePanel(room) {
  const message = room.latest;
  const advice = loopbackAdvice(message) || t("table.invite.hint");
  return h(
    "section",
    { class: "waiting-invite panel stack" },
    h("h2", {}, t("table.invite")),
    invitation(message, t("table.link")),
    h(
      "div",
      { class: "waiting-code" },
      h("img", { src: `/api/tables/${message.id}/qr.svg`, alt: t("table.qr") }),
      smallPrint(advice),
    ),
    room.extras.map(({ invite }) => invite),
  );
}
