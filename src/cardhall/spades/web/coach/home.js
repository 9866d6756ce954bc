/** The coach's front page: games to review, and puzzles that are due. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { date, percent, number, t } from "../../../web/core/i18n.js";
import { redraw } from "../../../web/core/router.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { gameSign, sitters } from "../../../web/ui/listing.js";
import { dotted, iconSign, listingRow, section, smallPrint } from "../../../web/ui/layout.js";
import { quickStart } from "../usual.js";
import { button, buttonLink, iconButton } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { coachPage } from "./pages.js";

/** @import { Listed } from "../../coach/study/wire.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await ensurePlayer();
  let { games, older, puzzles } = await api("GET /api/coach/games", {}, signal);
  const rows = h("ul", { class: "listing" }, games.map(listed));
  const more = button(t("coach.games.older"), async () => {
    ({ games, older } = await api("GET /api/coach/games", { before: older }, signal));
    const added = games.map(listed);
    rows.append(...added);
    added[0]?.querySelector("a")?.focus();
    more.hidden = older === null;
  });
  more.hidden = older === null;
  const list = section(t("coach.games.title"), games.length ? [rows, more] : noGames());
  const due = puzzles.due > 0;
  const aside = h(
    "div",
    { class: ["stack", due && "first"] },
    card(
      "target",
      t("coach.puzzles"),
      t(due ? "coach.puzzles.due" : "coach.puzzles.about", { count: puzzles.due }),
      due && buttonLink(t("coach.puzzles.start"), "/coach/puzzles", { class: "primary" }),
    ),
    card(
      "star",
      t("coach.lessons"),
      t("coach.lessons.about"),
      buttonLink(t("coach.lessons.start"), "/coach/lessons"),
    ),
    card("hint", t("coach.at_table"), t("coach.at_table.about")),
  );
  return { ...coachPage("games", h("div", { class: "coach-home" }, list, aside)), listsGames: true };
}

/**
 * @param {import("../../../web/ui/icons.js").IconName} sign
 * @param {string} title
 * @param {string} words
 * @param {import("../../../web/core/dom.js").Child} [action]
 */
function card(sign, title, words, action) {
  return h(
    "section",
    { class: "panel stack" },
    h("div", { class: "row" }, iconSign(sign), h("h2", {}, title)),
    h("p", { class: "muted" }, words),
    action,
  );
}

function noGames() {
  const actions = [
    button(t("coach.games.play"), () => quickStart(), { class: "primary" }),
    buttonLink([icon("upload"), t("coach.import.title")], "/coach/import"),
  ];
  return [h("p", { class: "muted" }, t("coach.games.none")), h("div", { class: "row" }, actions)];
}

/** @param {Listed} game */
function listed({ id, at, imported, seat, outcome, scores, players, hands_reviewed, mistakes, accuracy }) {
  // The player's own side comes first.
  const totals = scores?.map((_, place) => number(scores[((seat ?? 0) + place) % scores.length]));
  const result =
    outcome && h("b", { class: { won: "good", void: "muted" }[outcome] ?? "bad" }, t(`profile.${outcome}`));
  const score = totals && h("span", {}, totals.join(" : "));
  const found =
    hands_reviewed > 0 &&
    t("coach.found", { count: hands_reviewed, mistakes: t("coach.mistakes", { count: mistakes }) });
  const words = [
    h("span", { class: "row" }, result, score),
    smallPrint(dotted([date(at), imported && t("coach.imported"), found, accuracy !== null && `${t("coach.stat.accuracy")} ${percent(accuracy)}`])),
    h("small", { class: "muted clip" }, sitters(players)),
  ];
  return listingRow(imported ? iconSign("upload") : gameSign("spades"), words, [
    imported && iconButton("close", t("coach.delete"), () => deleteImport(id)),
    buttonLink(t("ui.review"), `/coach/review/${id}`, {
      class: ["small", hands_reviewed === 0 && "primary"],
    }),
  ]);
}

/** @param {string} id */
async function deleteImport(id) {
  if (!(await confirmed(t("coach.delete"), t("coach.delete.about"), t("coach.delete.verb")))) return;
  await api("DELETE /api/coach/games/{game_id}", { game_id: id });
  await redraw();
}
