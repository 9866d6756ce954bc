/**
 * Every page, by path. A module is fetched when its page is first opened, and exports `page`.
 * @type {import("./core/router.js").Routes}
 */
export const routes = {
  "/": () => import("./pages/home.js"),
  "/t/:id": () => import("./table/page.js"),
  "/lobby": () => import("./pages/lobby.js"),
  "/rated": () => import("./pages/rated.js"),
  "/leaderboard": () => import("./pages/leaderboard.js"),
  "/profile": () => import("./pages/profile.js"),
  "/account": () => import("./pages/account.js"),

  "/spades/new": () => import("./spades/setup.js"),
  "/spades/rules": () => import("./spades/howto.js"),

  "/burst/new": () => import("./burst/setup.js"),
  "/burst/rules": () => import("./burst/rules.js"),
  "/burst/workshop": () => import("./burst/workshop.js"),

  "/coach": () => import("./coach/home.js"),
  "/coach/review/:id": () => import("./coach/review.js"),
  "/coach/import": () => import("./coach/import.js"),
  "/coach/puzzles": () => import("./coach/puzzles.js"),
  "/coach/stats": () => import("./coach/stats.js"),
};
