import { h, render } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { button, iconButton, iconLink } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { preferencesButton } from "../ui/preferences.js";
import { company } from "./company.js";
import { howToLink, invitation, termTags } from "./invitation.js";
import { isSingleAttempt } from "./kinds.js";
import { confirmLeaving } from "./leaving.js";
import { peopleAt } from "./seats.js";

/** @import { Room } from "./room.js" */
/** @import { GameModule } from "./types.js" */

/**
 * @param {Room} room
 * @param {GameModule} game
 * @param {HTMLElement[]} tools
 */
export function tableBar(room, game, tools) {
  const undo = iconButton("undo", t("table.undo"), () => room.command("undo", { seq: room.latest.seq }));
  const tags = h("span", { class: "row tight" });
  const title = h("h1", { class: "clip" });
  room.watch(() => {
    render(
      title,
      () => room.latest.title ?? game.title?.(room.latest.rules) ?? t(`game.${room.latest.game}`),
    );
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
    h("div", { class: "table-title" }, title, tags),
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
    status !== "waiting" && company(room),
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

/** @param {Room} room */
async function leave(room) {
  const { kind, rated, ratings } = room.latest;
  const stakes = rated && !ratings ? "rated" : peopleAt(room.latest) > 1 ? "shared" : "solo";
  if (!(await confirmLeaving(kind, stakes))) return;
  await room.command("leave");
  await go("/");
}
