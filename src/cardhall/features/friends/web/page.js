/** A player's friends, the requests each way, and whom they have blocked. */

import { api } from "../../../web/core/api.js";
import { h, render, update } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { checkNews, onNews } from "../../../web/core/news.js";
import { hall, loadFront, loadHall, player } from "../../../web/core/session.js";
import { avatar, markedName } from "../../../web/ui/avatar.js";
import { button, buttonLink, fieldWithButton, form, submitButton } from "../../../web/ui/controls.js";
import { emptyPanel, listingRow, narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { personButton } from "../../../web/ui/person.js";
import { inviteToPlay } from "./inviting.js";
import { recordLine } from "./person.js";
import { answerButtons } from "./requests.js";

/** @import { Child } from "../../../web/core/dom.js" */
/** @import { Person } from "../storage.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  const isAccount = player?.guest === false;
  const lists = h("div", { class: "stack" });

  async function refresh() {
    const { friends, asking, asked, blocked } = await api("GET /api/friends", {}, signal);
    /** @type {(key: string, line: "DELETE /api/friends/{player_id}" | "DELETE /api/blocks/{player_id}") => (person: Person) => Node} */
    const undoing = (key, line) => (person) =>
      row(
        person,
        null,
        button(t(key), () => api(line, { player_id: person.id }).then(refresh), { class: "small" }),
      );
    const friendRow = (/** @type {(typeof friends)[number]} */ friend) => {
      const state = friend.online && h("small", { class: "good" }, t("friends.online"));
      const invite = button(
        t("friends.invite"),
        async () => inviteToPlay(friend.name, await loadFront(signal)),
        {
          class: "small",
          "aria-label": t("table.invite_name", friend),
        },
      );
      return row(friend, [state, smallPrint(recordLine(friend.record))], [invite, personButton(friend)]);
    };
    render(lists, () => [
      list(
        "friends.requests",
        asking.map((person) => row(person, null, answerButtons(person.id, checkNews))),
      ),
      isAccount &&
        (list("friends.yours", friends.map(friendRow)) || h("p", { class: "muted" }, t("friends.none"))),
      list("friends.sent", asked.map(undoing("friends.take_back", "DELETE /api/friends/{player_id}"))),
      list("friends.blocked.all", blocked.map(undoing("friends.unblock", "DELETE /api/blocks/{player_id}"))),
    ]);
  }

  if (player) await refresh();
  onNews(() => player && refresh().catch(() => {}), signal);
  const name = h("input", { required: true, maxlength: hall.name_length, autocapitalize: "off" });
  const add = form(
    (sent) =>
      api("POST /api/friends", { name: name.value })
        .then(() => sent.reset())
        .then(refresh),
    fieldWithButton(t("friends.add.by_name"), name, submitButton(t("friends.add"), "")),
  );
  const signUp = buttonLink(t("account.register"), "/account?register&next=/friends", { class: "primary" });
  return narrowPage(
    t("home.circle"),
    !isAccount && emptyPanel("people", t("friends.accounts_only"), t("friends.why"), signUp),
    lists,
    isAccount && h("div", { class: "panel" }, add),
  );
}

/** @type {(key: string, rows: Node[]) => Child} */
const list = (key, rows) => rows.length > 0 && section(t(key), h("ul", { class: "listing" }, rows));

/** @type {(person: Person, notes: Child, actions: Child) => Node} */
function row(person, notes, actions) {
  const words = [h("b", { class: "clip" }, markedName(person)), notes];
  return update(listingRow(avatar(person.name), words, actions), { "data-key": person.id });
}
