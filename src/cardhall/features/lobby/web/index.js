import { onNews } from "../../../web/core/news.js";
import { callForInvitations, invitationNotices } from "./invitations.js";

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: { "/lobby": () => import("./page.js") },
  sections: [{ path: "/lobby", key: "nav.lobby", icon: "people", place: -1 }],
  start: () => onNews(callForInvitations),
  notices: invitationNotices,
  table: ({ status }) => status === "waiting" && import("./at-table.js"),
};
