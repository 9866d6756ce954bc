import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { here } from "../core/router.js";
import { signInPath } from "../core/session.js";
import { buttonLink } from "./controls.js";

/** For what needs an account. Either way leads back to this page. */
export function signUpButtons() {
  const { pathname, search } = here();
  const signUp = `/account?register&${new URLSearchParams({ next: pathname + search })}`;
  return h(
    "div",
    { class: "row" },
    buttonLink(t("account.register"), signUp, { class: "primary" }),
    buttonLink(t("nav.sign_in"), signInPath()),
  );
}
