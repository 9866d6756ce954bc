/** Motion and pauses, scaled by the player's pace. Under reduced motion nothing moves, but pauses remain. */

import { PACES, settings } from "./settings.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} ms whatever the pace */
export function sleep(ms) {
  return new Promise((done) => setTimeout(done, ms));
}

/** @param {number} ms at the normal pace */
function paced(ms) {
  return document.hidden ? 0 : ms * PACES[settings.pace];
}

/** @param {number} ms at the normal pace */
export async function pause(ms) {
  if (paced(ms) > 0) await sleep(paced(ms));
}

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} ms at the normal pace
 * @param {KeyframeAnimationOptions} [options]
 */
export async function animate(element, frames, ms, options = {}) {
  if (reduced.matches || paced(ms) === 0) return;
  const timing = {
    easing: "cubic-bezier(.2, .7, .2, 1)",
    fill: /** @type {FillMode} */ ("backwards"),
    ...options,
  };
  const motion = element.animate(frames, {
    ...timing,
    duration: paced(ms),
    delay: paced(options.delay ?? 0),
  });
  // A hidden tab never finishes an animation, and the game must not wait for that.
  await Promise.race([motion.finished.catch(() => {}), pause(ms + (options.delay ?? 0) + 100)]);
}

/**
 * The CSS `translate` that carries an element's centre to the centre of a box.
 * @param {Element} element
 * @param {DOMRect} box
 */
export function towards(element, box) {
  const own = element.getBoundingClientRect();
  return `${box.x + box.width / 2 - own.x - own.width / 2}px ${box.y + box.height / 2 - own.y - own.height / 2}px`;
}

/**
 * Calls `tick` now and at each interval, until the signal is aborted.
 * @param {number} ms
 * @param {() => unknown} tick
 * @param {AbortSignal} signal
 */
export function every(ms, tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}
