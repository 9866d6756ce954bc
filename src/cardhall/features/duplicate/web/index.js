import { dailyButton, dailyErrands, meanwhileButton } from "./start.js";

const KINDS = ["daily", "challenge"];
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
  dealtKinds: KINDS,
  club: () => import("./in-club.js"),
  errands: dailyErrands,
  offer: dailyButton,
  continues: (id, { daily }) => Object.values(daily).some(({ table }) => table === id),
  meanwhile: meanwhileButton,
  table: ({ kind }) => KINDS.includes(kind) && import("./at-table.js"),
};
