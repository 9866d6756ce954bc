/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: {
    "/account": () => import("./account.js"),
    "/account/recover": () => import("./recovery.js"),
    "/profile": () => import("./profile.js"),
  },
};
