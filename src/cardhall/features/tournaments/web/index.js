import { onNews } from "../../../web/core/news.js";
import { callNotices, heedCalls, tournamentErrands } from "./calls.js";

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: {
    "/tournaments": () => import("./list.js"),
    "/tournaments/new": () => import("./new.js"),
    "/tournaments/:id": () => import("./page.js"),
    "/tournaments/:id/screen": () => import("./screen.js"),
    "/tournaments/:id/print": () => import("./print.js"),
    "/tournaments/:id/rounds/:number": () => import("./round.js"),
    "/series/:id": () => import("./series.js"),
    "/m/:id/:match/:key": () => import("./match.js"),
  },
  doors: () => [{ path: "/tournaments", key: "home.tournaments", icon: "trophy" }],
  dealtKinds: ["duplicate_match"],
  start: () => onNews(heedCalls),
  errands: tournamentErrands,
  notices: callNotices,
  club: () => import("./list.js"),
  table: ({ contest }) => contest !== null && import("./at-table.js"),
};
