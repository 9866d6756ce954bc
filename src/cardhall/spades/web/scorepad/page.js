/** The scorepad: a phone keeps the score of a game played with real cards. */

import { fill, h, render, stylesheets } from "../../../web/core/dom.js";
import { number, t } from "../../../web/core/i18n.js";
import { button } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { smallPrint, tagList } from "../../../web/ui/layout.js";
import { announce } from "../../../web/ui/notices.js";
import { sideLook, sideName, sidesInOrder } from "../seating.js";
import { historyTable, openSheet } from "../sheets.js";
import { rulePhrases } from "../summary.js";
import { endingOf, verdict } from "../words.js";
import { Editor } from "./editor.js";
import { Scorepad } from "./pad.js";
import { agreesToClear, playersForm } from "./players.js";

/** @import { Scoreboard } from "../types.js" */
/** @import { PadGame } from "./pad.js" */

stylesheets(import.meta.url, "scorepad.css");

/** @param {import("../../../web/core/router.js").Visit} visit */
export function page({ query, signal }) {
  const pad = new Scorepad(() => board?.draw(), signal);
  const heading = h("h1", { tabindex: -1 }, t("scorepad.title"));
  const content = h("div", { class: "page narrow sp-setup pad-page" });
  /** @type {ReturnType<typeof scoreboard> | undefined} */
  let board;

  /** @param {boolean} naming */
  function open(naming) {
    board = naming ? undefined : scoreboard(pad, () => open(true));
    board?.draw();
    const lead = !pad.game && h("p", { class: "muted" }, t("scorepad.lead"));
    fill(content, heading, lead, board?.element ?? playersForm(pad, () => open(false)));
    if (!content.isConnected) return;
    // A change of language builds the page again from its address.
    history.replaceState(null, "", naming ? "?names" : location.pathname);
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  }

  open(!pad.game || query.has("names"));
  pad.score();
  return { title: t("scorepad.title"), content };
}

/**
 * @param {Scorepad} pad
 * @param {() => void} changePlayers
 */
function scoreboard(pad, changePlayers) {
  const totals = h("div", { class: "pad-totals" });
  const element = h("div", { class: "pad-board stack" });
  /** @type {Editor | null | undefined} null once the game is over */
  let editor;

  async function newGame() {
    const { names, rules, hands } = /** @type {PadGame} */ (pad.game);
    if (hands.length === 0 || (await agreesToClear())) await pad.begin(names, rules);
  }

  function draw() {
    const { game } = pad;
    if (!game) return changePlayers();
    const { sheets, winner } = game.scored;
    const players = game.names.map((name) => ({ name }));
    const scene = { view: { seat: null, sheets, winner }, rules: game.rules, players };
    const index = game.correction?.index ?? (winner === null ? game.hands.length : null);
    const correcting = game.correction !== null;
    const turned =
      index === null ? editor !== null : editor?.index !== index || editor.correcting !== correcting;
    if (turned) editor = index === null ? null : new Editor(pad, index, draw);

    const before = spokenTotals();
    render(totals, () => totalsOf(scene));
    render(element, () => [
      totals,
      h("div", { class: "pad-waiting", role: "status" }, unscored(pad, game)),
      editor ? editor.build(scene) : ending(scene),
      sheets.length > 0 && hands(pad, scene),
      tagList(rulePhrases(game.rules)),
      h(
        "div",
        { class: "row" },
        button([icon("settings"), t("scorepad.change")], changePlayers, { class: "small" }),
        button([icon("again"), t("scorepad.new_game")], newGame, { class: "small" }),
      ),
    ]);
    if (!element.isConnected) return;
    if (spokenTotals() !== before) announce(spokenTotals());
    if (turned) {
      scrollTo(0, 0);
      element.querySelector("h2")?.focus({ preventScroll: true });
    }
  }

  const spokenTotals = () => [...totals.children].map((total) => total.ariaLabel).join(". ");

  return { element, draw };
}

/** @param {Scoreboard} scene */
function totalsOf(scene) {
  const { sheets, winner } = scene.view;
  return sidesInOrder(scene).map((side) => {
    const [name, score] = [sideName(scene, side), number(sheets.at(-1)?.scores[side] ?? 0)];
    const bags = t("spades.sheet.bags_held", { count: sheets.at(-1)?.bags[side] ?? 0 });
    return h(
      "div",
      {
        class: [sideLook(scene, side), side === winner && "won"],
        role: "img",
        "aria-label": `${name} ${score}, ${bags}`,
      },
      h("span", { class: "clip" }, name),
      h("b", {}, score),
      h("small", {}, bags),
    );
  });
}

/**
 * The hands that the totals leave out, and why.
 * @param {Scorepad} pad
 * @param {PadGame} game
 */
function unscored(pad, { hands, scored, correction }) {
  const { sheets, fault } = scored;
  const indexes = [...hands.keys()].slice(sheets.length);
  const refused = fault && fault.hand <= hands.length;
  if (indexes.length === 0 || !(refused || pad.trouble) || correction?.index === sheets.length) return null;
  const reason = refused ? t("scorepad.fault", { number: fault.hand, reason: fault.message }) : pad.trouble;
  const open = (/** @type {number} */ index) =>
    button([icon("pencil"), t("spades.hand", { number: index + 1 })], () => pad.correct(index), {
      class: "small",
    });
  return [h("p", {}, reason, " ", t("scorepad.kept")), h("div", { class: "row tight" }, indexes.map(open))];
}

/** @param {Scoreboard} scene of a finished game */
function ending(scene) {
  return h(
    "section",
    { class: "pad-ending panel stack tight" },
    h("h2", { tabindex: -1 }, icon("trophy"), " ", verdict(scene)),
    h("p", { class: "muted" }, endingOf(scene)),
  );
}

/**
 * @param {Scorepad} pad
 * @param {Scoreboard} scene
 */
function hands(pad, scene) {
  /** @param {number} index */
  function open(index) {
    const correct = () => {
      dialog.close();
      pad.correct(index);
    };
    const dialog = openSheet(scene, index, button([icon("pencil"), t("scorepad.correct")], correct));
  }

  return h(
    "section",
    { class: "pad-history paper", "aria-label": t("spades.history") },
    historyTable(scene, open),
    smallPrint(t("scorepad.history.hint")),
  );
}
