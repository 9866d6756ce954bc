/** @type {Record<string, () => Promise<import("./types.js").GameModule>>} */
export const games = {
  spades: () => import("../spades/screen.js"),
  burst: () => import("../burst/screen.js"),
};
