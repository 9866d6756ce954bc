/** The lobby's list of who is online, and the switch by which an account appears in it. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { number, t } from "../../../web/core/i18n.js";
import { loadFront, player } from "../../../web/core/session.js";
import { avatar } from "../../../web/ui/avatar.js";
import { profilePath } from "../../../web/ui/board.js";
import { savedToggle } from "../../../web/ui/controls.js";
import { section, smallPrint } from "../../../web/ui/layout.js";

/** @import { Online } from "../storage.py" */

/** @param {AbortSignal} signal */
export async function onlinePanel(signal) {
  const list = h("div");
  const account = player !== null && !player.guest;
  const element = section(t("people.online"), list, account && (await visibilitySwitch(signal)));

  /** @param {Online[]} online */
  function show(online) {
    const others = online.filter(({ name }) => !account || name !== player?.name);
    render(list, () =>
      others.length
        ? h("ul", { class: "row plain" }, others.map(person))
        : h("p", { class: "muted" }, t("people.nobody")),
    );
  }

  return { element, show };
}

/** @param {Online} online */
function person(online) {
  const { name, rating } = online;
  const link = h(
    "a",
    { class: "board-player nameplate", href: profilePath(name) },
    avatar(name, online),
    h("span", { class: "clip" }, name),
    rating !== null && smallPrint(t("table.rating", { rating: number(rating, 2) })),
  );
  return h("li", { "data-key": name }, link);
}

/** @param {AbortSignal} signal */
async function visibilitySwitch(signal) {
  const { visible } = await loadFront(signal);
  const save = (/** @type {boolean} */ wanted) => api("POST /api/me/visible", { visible: wanted });
  return h(
    "div",
    { class: "ruled" },
    savedToggle(t("people.visible"), visible, save, t("people.visible.hint")),
  );
}
