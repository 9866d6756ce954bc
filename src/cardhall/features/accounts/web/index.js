/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: { "/account": () => import("./account.js"), "/profile": () => import("./profile.js") },
};
