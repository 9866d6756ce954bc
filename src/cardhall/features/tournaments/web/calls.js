/** Calls a player to their table, from whichever page they are on. */

import { call } from "../../../web/core/calls.js";
import { h } from "../../../web/core/dom.js";
import { dateAndTime, list, t } from "../../../web/core/i18n.js";
import { hurryNews, news } from "../../../web/core/news.js";
import { here } from "../../../web/core/router.js";
import { buttonLink } from "../../../web/ui/controls.js";
import { dotted } from "../../../web/ui/layout.js";

/** @import { Call } from "../routes/following.py" */

const MOST_ERRANDS = 2;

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

/**
 * The player's next matches, and their clubs' tournaments that they have not entered.
 * @param {import("../../../web/core/features.js").Front | null} front
 * @returns {import("../../../web/core/features.js").Errand[]}
 */
export function tournamentErrands(front) {
  const calls = news?.tournaments ?? [];
  // A table that is ready has a notice of its own.
  const coming = calls.flatMap(({ id, title, next }) => {
    if (!next || next.table || ["out", "done"].includes(next.state)) return [];
    const against = next.opponents.length > 0 && t("tournament.against", { names: list(next.opponents) });
    const note = dotted([against, next.date !== null && dateAndTime(next.date)]);
    return { id, title, place: 0, note: note || t("tournament.entered") };
  });
  const open = (front?.open_tournaments ?? [])
    .filter(({ id }) => !calls.some((call) => call.id === id))
    .map(({ id, title, starts_at }) => {
      const note = dotted([t("tournament.state.open"), starts_at !== null && dateAndTime(starts_at)]);
      return { id, title, place: 5, note };
    });
  return [...coming.slice(0, MOST_ERRANDS), ...open.slice(-1)].map((each) => ({
    ...each,
    icon: "trophy",
    title: titleOf(each),
    to: `/tournaments/${each.id}`,
  }));
}
