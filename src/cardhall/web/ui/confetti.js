import { suitSign } from "../cards/card.js";
import { h } from "../core/dom.js";
import { animate } from "../core/motion.js";

const PIECES = 36;

/** @param {HTMLElement} host a dialog, so that the shower of suit signs falls in front of it */
export async function confetti(host) {
  const pieces = Array.from({ length: PIECES }, (_, place) =>
    h(
      "span",
      { vars: { across: `${(100 * place) / PIECES}%`, size: 1 + Math.random() } },
      suitSign("SHDC"[place % 4]),
    ),
  );
  const shower = host.appendChild(h("div", { class: "confetti" }, pieces));
  const fall = (/** @type {HTMLElement} */ piece) => {
    const landed = {
      translate: `${(Math.random() - 0.5) * 20}vw 115vh`,
      rotate: `${(Math.random() - 0.5) * 3}turn`,
    };
    return animate(piece, [{}, landed], 1600 + Math.random() * 1200, {
      delay: Math.random() * 700,
      easing: "ease-in",
    });
  };
  await Promise.all(pieces.map(fall));
  shower.remove();
}
