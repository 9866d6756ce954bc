/** The question put to the player, and the buttons that answer it. They stay, so that the focus does too. */

import { h, render } from "../../web/core/dom.js";
import { number, percent, t } from "../../web/core/i18n.js";
import { icon } from "../../web/ui/icons.js";
import { complain } from "../../web/ui/notices.js";
import { moveWords } from "./words.js";

/** @import { Hint, Rules } from "../hosting/wire.py" */

/**
 * @typedef {object} Answer
 * @property {string} label
 * @property {string} [detail]
 * @property {(() => unknown) | false} [action] none while it cannot be pressed
 *
 * @typedef {{prompt: string, minor?: Answer, major: Answer, peek?: Answer, advice?: string}} Question
 */

export function answerPanel() {
  const element = h("section", { class: "burst-answer-panel", "aria-label": t("burst.your_choice") });
  const focus = () => element.querySelectorAll("button")[1].focus({ preventScroll: true });
  return {
    element,
    focus,
    /** @param {Question} question */
    draw({ prompt, advice, minor, major, peek }) {
      if (!minor && document.activeElement === element.querySelector("button")) focus();
      render(element, () => [
        h("p", { class: "burst-prompt" }, prompt),
        h("p", { class: "burst-advice", role: "status" }, advice && [icon("hint"), h("span", {}, advice)]),
        h(
          "div",
          { class: "burst-answers" },
          answerButton(minor),
          answerButton(major, "primary"),
          peek && answerButton(peek, "burst-peeking"),
        ),
      ]);
    },
  };
}

/**
 * @param {Answer | undefined} answer
 * @param {string} [look]
 */
function answerButton(answer, look) {
  const onclick = async (/** @type {MouseEvent} */ event) => {
    // The second click of a double click would answer the next question unseen.
    if (event.detail !== 2 && answer?.action) await Promise.resolve(answer.action()).catch(complain);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.repeat && event.key === "Enter" && event.preventDefault();
  const state = { hidden: !answer, "aria-disabled": !answer?.action };
  const label = answer && [h("b", {}, answer.label), answer.detail && h("small", {}, answer.detail)];
  return h("button", { type: "button", class: ["button", look], ...state, onclick, onkeydown }, label);
}

/**
 * @param {Rules} rules
 * @param {Hint} hint
 */
export function adviceWords(rules, { ask, best, bust_chance, expected_score = 0, ...worth }) {
  const risk = bust_chance === undefined ? "" : `${t("burst.help.risk", { chance: percent(bust_chance) })} `;
  if (best === null) return risk + t("burst.help.solving");
  const [move, score] = [moveWords(rules, best, ask), number(expected_score, 1)];
  if (typeof best !== "boolean") return risk + t("burst.help.buy", { move, score });
  const other = best ? (worth.stop ?? worth.bust) : (worth.go ?? worth.insure);
  return risk + t("burst.help.call", { move, better: score, worse: number(other ?? 0, 1) });
}
