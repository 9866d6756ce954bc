import { news } from "../../../web/core/news.js";
import { player } from "../../../web/core/session.js";
import { friendsOnline } from "./inviting.js";
import { requestNotices } from "./requests.js";

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: { "/friends": () => import("./page.js") },
  doors: () => [{ path: "/friends", key: "home.circle", icon: "person" }],
  errands: friendsOnline,
  notices: (here) => (!here || here.status !== "playing") && requestNotices(news?.friend_requests ?? []),
  person: () => import("./person.js"),
  table: ({ status }) => status === "waiting" && player?.guest === false && import("./at-table.js"),
};
