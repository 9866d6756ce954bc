import { features } from "../core/features.js";

/** @param {string} kind of a table. These play a set of deals that others play too */
export function isDealt(kind) {
  return features.some((feature) => feature.dealtKinds?.includes(kind));
}

/** @param {string} kind of a table. At those that a feature opens, nothing can be taken back or played again */
export function isSingleAttempt(kind) {
  return !["game", "practice", "offline"].includes(kind);
}
