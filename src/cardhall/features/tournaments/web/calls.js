/** Calls a player to their table, from whichever page they are on. */

import { call } from "../../../web/core/calls.js";
import { h } from "../../../web/core/dom.js";
import { list, t } from "../../../web/core/i18n.js";
import { hurryNews, news } from "../../../web/core/news.js";
import { here } from "../../../web/core/router.js";
import { buttonLink } from "../../../web/ui/controls.js";

/** @import { Call } from "../routes/following.py" */

/** @param {{title: string | null}} tournament */
export const titleOf = ({ title }) => title ?? t("tournament.untitled");

/** @param {Call} call */
function wordsOf({ title, next }) {
  return t(next?.state === "playing" ? "tournament.call.playing" : "tournament.call", {
    title: titleOf({ title }),
    number: next?.round,
  });
}

export function heedCalls() {
  for (const each of news?.tournaments ?? []) {
    const { next, tonight } = each;
    if (tonight && next && !["playing", "out"].includes(next.state)) hurryNews();
    if (next?.table) call(`${next.table} called`, wordsOf(each), `/t/${next.table}`);
  }
}

/** @param {import("../../../web/table/types.js").TableMessage} [table] */
export function callNotices(table) {
  return news?.tournaments.map((each) => {
    const { id, next, asked_by } = each;
    const path = `/tournaments/${id}`;
    /** @type {(words: string, key: string, href: string) => Node} */
    const notice = (words, key, href) =>
      h(
        "p",
        { class: ["notice", href !== path && "urgent"], "data-key": id },
        words,
        buttonLink(t(key), href, { class: "primary small" }),
      );
    if (here().pathname === path) return null;
    if (next?.table && next.table !== table?.id)
      return notice(wordsOf(each), "tournament.go", `/t/${next.table}`);
    return (
      asked_by.length > 0 &&
      !table &&
      notice(t("tournament.asks", { names: list(asked_by), title: titleOf(each) }), "tournament.open", path)
    );
  });
}
