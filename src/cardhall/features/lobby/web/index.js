import { onPlayer } from "../../../web/core/session.js";
import { checkInvitations, invitationNotices } from "./invitations.js";

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: { "/lobby": () => import("./page.js") },
  sections: [{ path: "/lobby", key: "nav.lobby", icon: "people", place: -1 }],
  doors: [{ path: "/lobby", key: "home.lobby", icon: "people" }],
  start() {
    onPlayer(checkInvitations);
    document.addEventListener("visibilitychange", checkInvitations);
    checkInvitations();
  },
  notices: invitationNotices,
  table: ({ status }) => status === "waiting" && import("./at-table.js"),
};
