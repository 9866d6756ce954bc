/** The end of a game: who won, and what each decision cost. */

import { api } from "../../web/core/api.js";
import { fill, h } from "../../web/core/dom.js";
import { list, number, percent, signed, t } from "../../web/core/i18n.js";
import { button, dataTable, dropdown, field } from "../../web/ui/controls.js";
import { openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";
import { smallPrint, termList } from "../../web/ui/layout.js";
import { remarkForm } from "./playtest/at-table.js";
import { inLanguage, miniCard, moveWords } from "./words.js";

/** @import { Table } from "../../web/table/types.js" */
/** @import { Scene } from "./types.js" */
/** @import { Decision, Rules } from "../hosting/wire.py" */

/** @param {number} score to the two decimals that are shown, so that the parts of a review add up on screen */
const rounded = (score) => Math.round(score * 100) / 100;

/**
 * @param {Table} table
 * @param {Scene} scene
 */
export function results(table, scene) {
  const { players } = scene.view;
  const grade =
    players.length === 1 && scene.rules.grades?.findLast(([lowest]) => players[0].score >= lowest);
  const roleNote = (/** @type {string | null} */ role) =>
    role && smallPrint(" ", moveWords(scene.rules, role, "role"));
  const winners = scene.result?.winners ?? [];
  const order = [...players.keys()].sort(
    (a, b) => players[b].score - players[a].score || players[a].busts - players[b].busts,
  );
  const rows = order.map((seat) => [
    [winners.includes(seat) && icon("trophy"), " ", table.nameOf(seat), roleNote(players[seat].role)],
    players[seat].busts,
    h("b", {}, players[seat].score),
  ]);
  const [first, second] = order.map((seat) => players[seat]);
  const onBusts = winners.length === 1 && first.score === second?.score;
  return h(
    "section",
    { class: "burst-results paper stack" },
    h("h2", { tabindex: -1 }, verdict(table, scene, winners)),
    onBusts && h("p", { class: "muted" }, t("burst.end.on_busts")),
    grade && h("p", {}, t("burst.end.grade", { grade: inLanguage(grade[1]) })),
    dataTable(
      t("burst.review.score"),
      [t("burst.end.player"), t("burst.end.busts"), t("burst.figure.score")],
      rows,
    ),
    (scene.you.seats.length > 0 || scene.deal_set !== null) &&
      button([icon("chart"), t("burst.review")], () => openReview(table, scene)),
    scene.view.playtest !== null && scene.you.seats.length > 0 && remarkForm(table.id),
    table.ending(),
  );
}

/**
 * @param {Table} table
 * @param {Scene} scene
 * @param {number[]} winners
 */
function verdict(table, { view: { target, players }, you }, winners) {
  if (target !== null) {
    const margin = players[0].score - target;
    const beat = you.seats.length > 0 ? "beat" : "over";
    return t(`burst.end.${margin > 0 ? beat : margin < 0 ? "short" : "level"}`, {
      target,
      count: Math.abs(margin),
    });
  }
  if (winners.length > 1) return t("burst.end.shared", { names: list(winners.map(table.nameOf)) });
  const mine = you.seats.length === 1 && you.seats[0] === winners[0];
  return mine ? t("burst.end.you_win") : t("burst.end.wins", { name: table.nameOf(winners[0]) });
}

/**
 * @param {Table} table
 * @param {Scene} scene
 */
async function openReview(table, { view, rules, you }) {
  const review = await api("GET /api/burst/tables/{table_id}/review", { table_id: table.id }, table.signal);
  const body = h("div", { class: "stack" });
  const several = view.players.length > 1;
  const withTopBonus = several && Boolean(rules.top_bonus);
  const [first = 0] = you.seats;
  const chooser = dropdown(
    view.players.map((_, seat) => [seat, table.nameOf(seat)]),
    first,
    draw,
  );

  /** @param {number} seat */
  function draw(seat) {
    const decisions = review.decisions.filter((decision) => decision.seat === seat);
    const lost = decisions.reduce((sum, { loss }) => sum + rounded(loss), 0);
    const expected = rounded(review.expected_by_seat[seat]);
    const { score } = view.players[seat];
    const sum = {
      expected: number(expected, 2),
      lost: signed(-lost, 2),
      luck: signed(score - expected + lost, 2),
      score: number(score),
    };
    const terms = Object.entries(sum).map(([key, value]) => [t(`burst.review.${key}`), value]);
    const rounds = view.rounds.map((_, index) => roundReview(rules, index + 1, decisions));
    fill(
      body,
      termList("burst-reckoning", terms),
      h(
        "p",
        { class: "muted" },
        h("small", {}, t("burst.review.note"), withTopBonus && ` ${t("burst.review.top")}`),
      ),
      rounds,
    );
  }

  draw(first);
  openDialog(
    t("burst.review"),
    h("div", { class: "stack" }, several && field(t("burst.end.player"), chooser), body),
  );
}

/**
 * @param {Rules} rules
 * @param {number} round
 * @param {Decision[]} decisions
 */
function roundReview(rules, round, decisions) {
  const line = (/** @type {Decision} */ { ask, flips, bust_chance, points, move, best, loss }) => {
    const costly = rounded(loss) > 0;
    const danger =
      bust_chance === null ? t("burst.state.bust") : t("burst.review.risk", { chance: percent(bust_chance) });
    const position =
      ask === "spend"
        ? t("burst.review.points", { count: points })
        : [flips.map((card) => miniCard(card)), " ", danger];
    return h(
      "li",
      { class: costly && "costly" },
      h("small", {}, ...[position].flat()),
      h("b", {}, moveWords(rules, move, ask)),
      h(
        "span",
        { class: costly ? "bad" : "good" },
        costly ? signed(-rounded(loss), 2) : t("burst.review.best"),
      ),
      costly && h("small", {}, t("burst.review.better", { move: moveWords(rules, best, ask) })),
    );
  };
  const lines = decisions.filter((decision) => decision.round === round).map(line);
  return h(
    "div",
    {},
    h("h3", {}, t("burst.round", { round })),
    h("ol", { class: "burst-decisions plain" }, lines),
  );
}
