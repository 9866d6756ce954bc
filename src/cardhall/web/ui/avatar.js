import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/**
 * A disc in a colour that follows from the name, with its first letter or a bot's face.
 * @param {string} name
 * @param {boolean} [bot]
 */
export function avatar(name, bot = false) {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 131 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  const face = bot ? icon("bot") : letters[0]?.toUpperCase();
  return h("span", { class: "avatar", "aria-hidden": true, vars: { hue } }, face);
}
