import { t } from "../../../web/core/i18n.js";
import { onNews } from "../../../web/core/news.js";
import { onPlayer } from "../../../web/core/session.js";
import { queueNotice } from "./notices.js";
import { resetQueue } from "./queue.js";
import { callIfNeeded, neededNotice, waitingErrand } from "./waiting.js";

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: { "/rated": () => import("./page.js"), "/leaderboard": () => import("./leaderboard.js") },
  sections: [
    { path: "/rated", key: "nav.rated", icon: "star" },
    { path: "/leaderboard", key: "nav.leaderboard", icon: "trophy", place: 1 },
  ],
  boards: () => [["/leaderboard", t("board.online")]],
  start() {
    onPlayer(resetQueue);
    onNews(callIfNeeded);
    resetQueue();
  },
  notices: (here) => [queueNotice(), !here?.rated && neededNotice()],
  errands: () => [waitingErrand()],
  inLobby: async (signal) => (await import("./elsewhere.js")).lobbyRow(signal),
  profile: () => import("./elsewhere.js"),
  table: ({ rated }) => rated && import("./elsewhere.js"),
};
