/** The scorepad: a phone keeps the score of a game played with real cards. */

import { fill, h, render } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { here, replacePath } from "../../../web/core/router.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { smallPrint, tagList } from "../../../web/ui/layout.js";
import { announce } from "../../../web/ui/notices.js";
import { openSheet } from "../sheets.js";
import { rulePhrases } from "../summary.js";
import { Editor, faultWords } from "./editor.js";
import { sceneOf } from "./game.js";
import { correctionDialog } from "./mishaps.js";
import { Scorepad } from "./pad.js";
import { playersForm } from "./players.js";
import { ending, historyOf, totalsOf } from "./scores.js";
import { shareButtons } from "./sharing.js";
import { shelf } from "./shelf.js";

/** @import { PadGame } from "./game.js" */
/** @typedef {"names" | "new" | null} Form for changing the open game, or for a new one */

/** @param {import("../../../web/core/router.js").Visit} visit */
export function page({ query, signal }) {
  const pad = new Scorepad(() => board?.draw(), signal);
  const heading = h("h1", { tabindex: -1 }, t("scorepad.title"));
  const content = h("div", { class: "page narrow sp-setup pad-page" });
  /** @type {ReturnType<typeof scoreboard> | undefined} */
  let board;

  /** @param {Form} form */
  function open(form) {
    board = form ? undefined : scoreboard(pad, open);
    board?.draw();
    const lead = !pad.game && h("p", { class: "muted" }, t("scorepad.lead"));
    fill(content, heading, lead, board?.element ?? playersForm(pad, form === "new", () => open(null)));
    if (!content.isConnected) return;
    // A change of language builds the page again from its address.
    replacePath(here().pathname + (form ? `?${form}` : ""));
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  }

  open(!pad.game || query.has("new") ? "new" : query.has("names") ? "names" : null);
  pad.score();
  return { title: t("scorepad.title"), content };
}

/**
 * @param {Scorepad} pad
 * @param {(form: Form) => void} openForm
 */
function scoreboard(pad, openForm) {
  const totals = h("div", { class: "pad-totals" });
  const element = h("div", { class: "pad-board stack" });
  /** @type {Editor | null} null once the game is over */
  let editor = null;
  let shown = "";

  /** @param {number} index */
  async function edit(index) {
    const open = pad.game?.editing?.index;
    if (open === index) return scrollTo(0, 0);
    const question = t("scorepad.drop.ask", { number: (open ?? 0) + 1 });
    if (!pad.hasEdits || (await confirmed(question, t("scorepad.drop.means"), t("scorepad.drop"))))
      pad.edit(index);
  }

  function draw() {
    const { game } = pad;
    if (!game) return openForm("new");
    const index = game.editing?.index ?? (sceneOf(game).view.winner === null ? game.hands.length : null);
    const turned = shown !== (shown = `${game.started} ${index} ${game.editing !== null}`);
    if (turned) editor = index === null ? null : new Editor(pad, index, draw);

    const before = spokenTotals();
    const tool = (
      /** @type {import("../../../web/ui/icons.js").IconName} */ sign,
      /** @type {string} */ key,
      /** @type {() => unknown} */ action,
    ) => button([icon(sign), t(key)], action, { class: "small" });
    render(totals, () => totalsOf(game));
    render(element, () => [
      game.match && smallPrint(game.match.title),
      totals,
      h("div", { class: "pad-waiting", role: "status" }, unscored(pad, game, edit)),
      editor ? editor.build() : ending(game, [sendLink(game), shareButtons(game)]),
      (game.scored.sheets.length > 0 || game.corrections.length > 0) && hands(pad, game, edit),
      tagList(rulePhrases(game.rules)),
      h(
        "div",
        { class: "row" },
        editor && sendLink(game),
        tool("pencil", "scorepad.correction.add", () => correctionDialog(pad)),
        tool("settings", "scorepad.change", () => openForm("names")),
        tool("again", "scorepad.new_game", () => openForm("new")),
      ),
      shelf(pad, pad.shelf),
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

/** @param {PadGame} game it may be sent before its end, when time is up */
function sendLink(game) {
  if (!game.match) return null;
  const { scores, winner } = sceneOf(game).view;
  const query = new URLSearchParams({ scores: scores.join(), winner: `${winner ?? ""}` });
  return buttonLink([icon("send"), t("scorepad.send")], `${game.match.path}?${query}`, {
    class: winner === null ? "small" : "primary",
  });
}

/**
 * What the totals leave out, and why.
 * @param {Scorepad} pad
 * @param {PadGame} game
 * @param {(index: number) => unknown} edit
 */
function unscored(pad, game, edit) {
  const { hands, scored, editing } = game;
  const { sheets, fault } = scored;
  const indexes = [...hands.keys()].slice(sheets.length);
  const refused = fault && fault.hand <= hands.length;
  if (indexes.length === 0)
    return pad.trouble && game.corrections.length > 0 && h("p", {}, pad.trouble, " ", t("scorepad.stale"));
  if (!(refused || pad.trouble) || editing?.index === sheets.length) return null;
  const reason = refused
    ? t("scorepad.fault", { number: fault.hand, reason: faultWords(game, fault) })
    : pad.trouble;
  const open = (/** @type {number} */ index) =>
    button([icon("pencil"), t("spades.hand", { number: index + 1 })], () => edit(index), { class: "small" });
  return [
    h("p", {}, reason, " ", t("scorepad.kept"), " ", refused && t("scorepad.tap_hand")),
    h("div", { class: "row tight" }, indexes.map(open)),
  ];
}

/**
 * @param {Scorepad} pad
 * @param {PadGame} game
 * @param {(index: number) => unknown} edit
 */
function hands(pad, game, edit) {
  /** @param {number} index */
  function open(index) {
    const correct = () => {
      dialog.close();
      edit(index);
    };
    const dialog = openSheet(sceneOf(game), index, button([icon("pencil"), t("scorepad.correct")], correct));
  }

  return h(
    "section",
    { class: "pad-history paper", "aria-label": t("spades.history") },
    historyOf(game, open, (correction) => correctionDialog(pad, correction)),
    smallPrint(t("scorepad.history.hint")),
  );
}
