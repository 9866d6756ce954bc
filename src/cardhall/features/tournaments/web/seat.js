/** The first thing that a player sees: where they sit next, with whom and when, or else the way to enter. */

import { h } from "../../../web/core/dom.js";
import { dateAndTime, list, t, timeLeft } from "../../../web/core/i18n.js";
import { checkNews } from "../../../web/core/news.js";
import { go } from "../../../web/core/router.js";
import { hall, player } from "../../../web/core/session.js";
import { button, buttonLink, fieldWithButton, form, submitButton } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, smallPrint } from "../../../web/ui/layout.js";
import { signUpButtons } from "../../../web/ui/sign-up.js";
import { timeNote } from "./words.js";

/** @import { Feed } from "./feed.js" */
/** @import { NextSeat } from "../rules/views.py" */

/** @param {Feed} feed */
export function ownPanel(feed) {
  const { you, state, plan } = feed.latest;
  if (you.next)
    return h(
      "section",
      { class: "panel stack cup-own", "aria-label": t("tournament.yours") },
      nextSeat(feed, you.next),
    );
  // With real cards the director has the names, and one who directs need not play.
  const mayEnter = state === "open" && plan.cards === "online";
  if (!mayEnter) return null;
  const content =
    player?.guest === false ? entering(feed) : [h("p", {}, t("tournament.enter.account")), signUpButtons()];
  const isFolded = you.directs && !you.asked && you.asked_by.length === 0;
  return isFolded
    ? h(
        "details",
        {},
        h("summary", {}, t("tournament.enter.too")),
        h("div", { class: "panel stack" }, content),
      )
    : h("section", { class: "panel stack cup-own" }, content);
}

/** @param {Feed} feed */
function entering(feed) {
  const { entry_size, you } = feed.latest;
  const enter = (/** @type {string | null} */ partner) =>
    feed.change("POST /api/tournaments/{tournament_id}/entries", { partner }).then(checkNews);
  const takeBack = () => feed.change("DELETE /api/tournaments/{tournament_id}/asks", {}).then(checkNews);
  if (entry_size === 1) return button(t("tournament.enter"), () => enter(null), { class: "primary big" });
  const name = h("input", {
    name: "partner",
    required: true,
    maxlength: hall.name_length,
    autocapitalize: "off",
  });
  return [
    you.asked_by.map((asker) =>
      button(t("tournament.enter.with", { name: asker }), () => enter(asker), { class: "primary big" }),
    ),
    you.asked
      ? h("p", { role: "status" }, t("tournament.asked", { name: you.asked }))
      : form(
          (sent) => enter(sent.partner.value),
          fieldWithButton(
            t("tournament.partner"),
            name,
            submitButton(t("tournament.enter"), you.asked_by.length ? "" : "primary"),
          ),
        ),
    (you.asked || you.asked_by.length > 0) &&
      h(
        "div",
        {},
        button(t(you.asked ? "tournament.take_back" : "tournament.decline"), takeBack, {
          class: "small quiet",
        }),
      ),
  ];
}

/**
 * @param {Feed} feed
 * @param {NextSeat} next
 */
function nextSeat(feed, next) {
  const { id, state, now, held, dates, matches, standings, you } = feed.latest;
  const match = matches.find((each) => each.id === next.match);
  const rank = standings.find(({ entry }) => entry === you.entry)?.rank;
  const situation =
    state === "open"
      ? "entered"
      : state === "cancelled"
        ? state
        : next.state === "waiting" && held
          ? "held"
          : next.state;
  const heading = match
    ? t("tournament.seat", { round: next.round, number: next.number })
    : t(`tournament.own.${situation}`, { rank, count: standings.length });
  const company = [
    next.partners.length > 0 && t("tournament.with", { names: list(next.partners) }),
    match && t("tournament.against", { names: list(next.opponents) }),
  ];
  const when = [
    next.date !== null && dateAndTime(next.date),
    next.state === "later" && next.date === null && t("tournament.own.later"),
    next.state === "called" &&
      next.wait_until !== null &&
      t("tournament.come_by", { time: timeLeft(next.wait_until - now) }),
    next.ends_at !== null && timeNote(next.ends_at, now),
  ];

  async function playEarly() {
    const { id: table } = await feed.change(
      "POST /api/tournaments/{tournament_id}/matches/{match_id}/table",
      { match_id: `${next.match}` },
    );
    await go(`/t/${table}`);
  }

  async function withdraw() {
    if (
      await confirmed(
        t("tournament.withdraw.own"),
        t(`tournament.withdraw.${state}`),
        t("tournament.withdraw"),
      )
    )
      await feed
        .change("DELETE /api/tournaments/{tournament_id}/entries/{entry_id}", { entry_id: `${you.entry}` })
        .then(checkNews);
  }

  const big = { class: "primary big" };
  const isOver = ["out", "done"].includes(next.state);
  return [
    h(
      "div",
      { class: "stack tight", role: "status" },
      h("h2", {}, heading),
      !isOver && h("p", {}, dotted(company)),
    ),
    when.some(Boolean) && smallPrint(dotted(when)),
    next.table && buttonLink([icon("play"), t("tournament.go")], `/t/${next.table}`, big),
    match?.cards === "real" &&
      next.state === "called" &&
      buttonLink([icon("sheet"), t("tournament.keep_score")], `/m/${id}/${match.id}/${match.key}`, big),
    match?.cards === "online" &&
      !next.table &&
      dates.length > 0 &&
      button(t("tournament.play_early"), playEarly),
    !isOver && h("div", {}, button(t("tournament.withdraw"), withdraw, { class: "small quiet" })),
  ];
}
