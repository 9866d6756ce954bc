/** Requests to be friends, as they are shown above any page. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { checkNews } from "../../../web/core/news.js";
import { here } from "../../../web/core/router.js";
import { button } from "../../../web/ui/controls.js";

/** @import { Person } from "../storage.py" */

/**
 * @param {string} player_id
 * @param {() => unknown} done
 */
export function answerButtons(player_id, done) {
  return [
    button(t("ui.accept"), () => api("POST /api/friends/{player_id}", { player_id }).then(done), {
      class: "primary small",
    }),
    button(t("friends.decline"), () => api("DELETE /api/friends/{player_id}", { player_id }).then(done), {
      class: "quiet small",
    }),
  ];
}

/** @param {Person[]} asking one is shown at a time */
export function requestNotices([first]) {
  if (!first || here().pathname === "/friends") return null;
  const answers = h("span", { class: "row tight" }, answerButtons(first.id, checkNews));
  return h("p", { class: "notice", "data-key": first.id }, t("friends.asking", first), answers);
}
