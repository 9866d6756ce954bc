import { h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { checkNews, news, onNews } from "../../../web/core/news.js";
import { inviteButtons } from "../../../web/table/invite-buttons.js";

/** @param {import("../../../web/table/room.js").Room} room */
export function atTable(room) {
  const element = h("div", { class: "stack" });

  /** @param {boolean} online */
  function group(online) {
    const names = (news?.friends ?? []).filter((friend) => friend.online === online).map(({ name }) => name);
    return inviteButtons(room, t(online ? "friends.online.all" : "friends.offline.all"), names);
  }

  const draw = () => (element.hidden = !render(element, () => [true, false].map(group)).firstChild);
  room.watch(draw);
  onNews(draw, room.signal);
  checkNews();
  return { invite: element };
}
