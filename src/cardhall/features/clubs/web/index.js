/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: { "/clubs": () => import("./clubs.js"), "/clubs/:id": () => import("./club.js") },
  doors: () => [{ path: "/clubs", key: "home.clubs", icon: "shield" }],
};
