import { dailyButton, meanwhileButton } from "./start.js";

const daily = () => import("./daily.js");

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: {
    "/daily": daily,
    "/daily/:game": daily,
    "/challenges": () => import("./challenges.js"),
    "/challenges/new/:game": () => import("./new-challenge.js"),
    "/c/:id": () => import("./challenge.js"),
    "/c/:id/screen": () => import("./projector.js"),
  },
  sections: [{ path: "/daily", key: "nav.daily", icon: "calendar", place: -2 }],
  doors: () => [{ path: "/challenges", key: "home.challenges", icon: "flag" }],
  dealtKinds: ["daily", "challenge"],
  offer: dailyButton,
  continues: (id, { daily }) => Object.values(daily).some(({ table }) => table === id),
  meanwhile: meanwhileButton,
  table: ({ deal_set }) => deal_set !== null && import("./at-table.js"),
};
