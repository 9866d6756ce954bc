/**
 * The hall's own pages, by path. A module is fetched when its page is first opened, and exports `page`.
 * @type {import("./core/router.js").Routes}
 */
export const routes = {
  "/": () => import("./home/page.js"),
  "/t/:id": () => import("./table/page.js"),
  "/lobby": () => import("../features/lobby/web/page.js"),
  "/rated": () => import("../features/rated/web/page.js"),
  "/leaderboard": () => import("../features/rated/web/leaderboard.js"),
  "/profile": () => import("../features/accounts/web/profile.js"),
  "/daily": () => import("../features/duplicate/web/daily.js"),
  "/daily/:game": () => import("../features/duplicate/web/daily.js"),
  "/challenges": () => import("../features/duplicate/web/challenges.js"),
  "/challenges/new/:game": () => import("../features/duplicate/web/new-challenge.js"),
  "/c/:id": () => import("../features/duplicate/web/challenge.js"),
  "/c/:id/screen": () => import("../features/duplicate/web/projector.js"),
  "/ladder": () => import("../features/ladder/web/page.js"),
  "/ladder/:game": () => import("../features/ladder/web/page.js"),
  "/account": () => import("../features/accounts/web/account.js"),
  "/device": () => import("../offline/web/page.js"),
};
