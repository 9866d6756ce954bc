import { suitSign } from "../cards/card.js";
import { h, part, render } from "../core/dom.js";
import { features } from "../core/features.js";
import { t } from "../core/i18n.js";
import { here } from "../core/router.js";
import { player, signInPath } from "../core/session.js";
import { LANGUAGES, settings } from "../core/settings.js";
import { avatar } from "./avatar.js";
import { button, buttonLink } from "./controls.js";
import { icon } from "./icons.js";
import { changeLanguage } from "./language.js";
import { preferencesButton } from "./preferences.js";

/** @import { Link } from "../core/features.js" */

/** @returns {Link[]} */
function sections() {
  const added = features.flatMap((feature) => feature.sections ?? []);
  return [
    { path: "/", key: "nav.play", icon: "cards" },
    ...added.sort((a, b) => (a.place ?? 0) - (b.place ?? 0)),
  ];
}

export function drawMasthead() {
  const brand = features.map((feature) => feature.brand?.()).find(Boolean) ?? "Cardhall";
  const section = `/${here().pathname.split("/")[1]}`;
  const link = (/** @type {Link} */ { path: href, key, icon: sign }) =>
    h(
      "a",
      { href, "aria-current": href === section ? "page" : null },
      icon(sign),
      h("span", { class: "clip" }, t(key)),
    );
  render(part("masthead"), () => [
    h(
      "a",
      { class: "brand nameplate", href: "/", "aria-label": brand },
      suitSign("S"),
      h("span", { class: "clip" }, brand),
    ),
    h("nav", { "aria-label": t("nav.label") }, sections().map(link)),
    h("div", { class: "row tight" }, languageButton(), preferencesButton(), accountLink()),
  ]);
}

function languageButton() {
  const other = settings.language === "ko" ? "en" : "ko";
  return button(LANGUAGES[other], () => changeLanguage(other), { class: "quiet small", lang: other });
}

function accountLink() {
  if (!player || player.guest) return buttonLink(t("nav.sign_in"), signInPath(), { class: "small" });
  const name = h("span", { class: "clip" }, player.name);
  return h(
    "a",
    { class: "whoami nameplate", href: "/profile", "aria-label": player.name },
    avatar(player.name, player),
    name,
  );
}
