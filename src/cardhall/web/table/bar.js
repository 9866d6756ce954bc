import { h, render } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { avatar } from "../ui/avatar.js";
import { button, iconButton, iconLink } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { listingRow } from "../ui/layout.js";
import { preferencesButton } from "../ui/preferences.js";
import { howToLink, invitation, termTags } from "./invitation.js";
import { isSingleAttempt } from "./kinds.js";
import { confirmLeaving } from "./leaving.js";
import { fullSeatName, peopleAt, seatName } from "./seats.js";

/** @import { Room } from "./room.js" */
/** @import { TableMessage, GameModule } from "./types.js" */

/**
 * @param {Room} room
 * @param {GameModule} game
 * @param {HTMLElement[]} tools
 */
export function tableBar(room, game, tools) {
  const undo = iconButton("undo", t("table.undo"), () => room.command("undo", { seq: room.latest.seq }));
  const tags = h("span", { class: "row tight" });
  room.watch(() => {
    const { kind, rated, you, status } = room.latest;
    const counts = isSingleAttempt(kind);
    const watching = you.seats.length === 0 && status !== "waiting";
    undo.hidden = watching || rated || counts || status !== "playing" || peopleAt(room.latest) > 1;
    undo.disabled = !you.can_undo;
    render(tags, () => [
      rated && h("span", { class: "tag" }, icon("star"), t("table.rated")),
      counts && h("span", { class: "tag" }, t(`table.kind.${kind}`)),
      watching && h("span", { class: "tag" }, icon("eye"), t("table.watching")),
    ]);
  });
  return h(
    "div",
    { class: "table-bar" },
    iconLink("back", t("ui.to_front"), "/"),
    h("div", { class: "table-title" }, h("h1", { class: "clip" }, t(`game.${room.latest.game}`)), tags),
    undo,
    tools,
    preferencesButton(),
    iconButton("menu", t("table.about"), () => openAbout(room, game)),
  );
}

/**
 * @param {Room} room
 * @param {GameModule} game
 */
function openAbout(room, game) {
  const { you, status, watchers } = room.latest;
  const link = watchers && status === "playing" && invitation(room.latest, t("table.watch_link"));
  const body = h(
    "div",
    { class: "stack" },
    status !== "waiting" && company(room.latest),
    termTags(room.latest, game),
    link,
  );
  const actions = [
    howToLink(room.latest, game),
    you.seats.length > 0 &&
      status === "playing" &&
      button([icon("leave"), t("table.leave")], () => leave(room)),
  ];
  openDialog(t("table.about"), body, { actions });
}

/** @param {TableMessage} message */
function company(message) {
  const rows = message.seats.map(({ bot, rating }, seat) => {
    const name = seatName(message, seat);
    const note = bot ? t(`level.${bot}`) : rating !== null && number(rating, 2);
    const shown = h("b", { class: "clip" }, fullSeatName(message, seat));
    return listingRow(avatar(name, bot !== null), shown, h("span", { class: "muted" }, note));
  });
  return h("ul", { class: "listing" }, rows);
}

/** @param {Room} room */
async function leave(room) {
  const { kind, rated, ratings } = room.latest;
  const stakes = rated && !ratings ? "rated" : peopleAt(room.latest) > 1 ? "shared" : "solo";
  if (!(await confirmLeaving(kind, stakes))) return;
  await room.command("leave");
  await go("/");
}
