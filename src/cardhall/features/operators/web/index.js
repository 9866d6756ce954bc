import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { news } from "../../../web/core/news.js";
import { here } from "../../../web/core/router.js";
import { hall, player, signInPath } from "../../../web/core/session.js";
import { buttonLink } from "../../../web/ui/controls.js";

function notices() {
  const [{ notice, by_invitation }, path, count] = [hall.signboard, here().pathname, news?.open_reports];
  const link = (/** @type {string} */ key, /** @type {string} */ href) =>
    buttonLink(t(key), href, { class: "primary small" });
  const isInvited = here().searchParams.has("invitation");
  return [
    by_invitation &&
      !player &&
      !isInvited &&
      h(
        "p",
        { class: "notice" },
        t("error.by_invitation"),
        path !== "/account" && link("nav.sign_in", signInPath()),
      ),
    notice && path === "/" && h("p", { class: "notice" }, h("bdi", {}, notice)),
    count && path === "/"
      ? h("p", { class: "notice" }, t("operator.open", { count }), link("operator.read", "/operator"))
      : null,
  ];
}

/** @type {import("../../../web/core/features.js").Feature} */
export default {
  routes: {
    "/operator": () => import("./reports.js"),
    "/operator/members": () => import("./members.js"),
    "/operator/members/:id": () => import("./member.js"),
    "/operator/hall": () => import("./hall.js"),
    "/operator/log": () => import("./log.js"),
  },
  doors: () => (hall.operator ? [{ path: "/operator", key: "home.operator", icon: "shield" }] : []),
  brand: () => hall.signboard.name,
  notices,
  person: () => import("./reporting.js"),
};
