/** Signing in and up, and what an account's owner may do with it. */

import { api } from "../../../web/core/api.js";
import { fill, h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import {
  becomeGuest,
  lastAccount,
  loadHall,
  player,
  setPlayer,
  wasSignedOut,
} from "../../../web/core/session.js";
import {
  button,
  buttonLink,
  choice,
  downloadLink,
  field,
  form,
  submitButton,
} from "../../../web/ui/controls.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { narrowPage, section } from "../../../web/ui/layout.js";
import { toast } from "../../../web/ui/notices.js";
import { renameForm } from "../../../web/ui/rename.js";
import { nameInput, passwordAdvice, passwordInput } from "./inputs.js";
import { renewalPanel, showCode } from "./recovery.js";

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ query }) {
  await loadHall();
  const sections =
    player && !player.guest
      ? [signedIn(player.name), passwordPanel(), renewalPanel(player.name)]
      : [wasSignedOut() && signedOutPanel(query), entryPanel(query), player && guestPanel()];
  return narrowPage(t("account.title"), sections, player && dataPanel(player.guest));
}

/**
 * Where to go once signed in: a path on this site, never another's.
 * @param {URLSearchParams} query
 */
function nextPath(query) {
  const next = query.get("next") ?? "";
  return /^\/[\w-][\w/-]*(\?[\w=&%+.-]*)?$/.test(next) ? next : "/";
}

/** @param {URLSearchParams} query */
function signedOutPanel(query) {
  const atTable = nextPath(query).startsWith("/t/");
  // A guest has no right to the account's seat, and would only watch it count down.
  const asGuest = () => becomeGuest().then(() => go(atTable ? "/" : nextPath(query)));
  return h(
    "section",
    { class: "panel stack", role: "alert" },
    h("h2", {}, t("account.signed_out")),
    h("p", {}, t("account.signed_out.why"), " ", atTable && t("account.signed_out.seat")),
    h("div", {}, button(t("account.as_guest"), asGuest, { class: "small" })),
  );
}

/** @param {URLSearchParams} query */
function entryPanel(query) {
  const holder = h("div", { class: "stack" });
  const name = nameInput(lastAccount);

  /** @param {boolean} registering */
  function draw(registering) {
    const password = passwordInput(registering ? "new" : "current");
    async function submit() {
      const login = { name: name.value, password: password.value };
      if (registering) {
        const made = await api("POST /api/accounts", { ...login, invitation: query.get("invitation") });
        setPlayer(made.player);
        await showCode(made.player.name, made.recovery_code);
      } else setPlayer((await api("POST /api/sessions", { ...login, bring_guest: true })).player);
      await go(nextPath(query), { replace: true });
    }
    const entry = form(
      submit,
      registering && h("p", { class: "muted" }, t("account.register.lead")),
      player && h("p", { class: "muted" }, t("account.guest_kept")),
      field(t("account.name"), name),
      field(t("account.password"), password, registering ? passwordAdvice() : undefined),
      submitButton(t(registering ? "account.register" : "nav.sign_in")),
    );
    fill(holder, entry, !registering && h("a", { href: "/account/recover" }, t("recovery.forgot")));
  }

  draw(query.has("register"));
  const modes = [false, true].map((value) => ({
    value,
    label: t(value ? "account.new" : "account.existing"),
  }));
  return h(
    "section",
    { class: "panel stack" },
    choice(t("account.mode"), modes, query.has("register"), draw),
    holder,
  );
}

function guestPanel() {
  const profile = h("a", { href: "/profile" }, t("account.profile"));
  return section(t("account.guest"), renameForm().element, profile);
}

async function forget() {
  setPlayer(null);
  await go("/");
}

/** @param {string} name */
function signedIn(name) {
  const signOut = () => api("DELETE /api/sessions", {}).then(forget);
  const actions = [
    buttonLink(t("account.profile"), "/profile"),
    button([icon("leave"), t("account.sign_out")], signOut),
  ];
  return h(
    "section",
    { class: "panel stack" },
    h("p", {}, t("account.signed_in", { name })),
    h("div", { class: "row" }, actions),
  );
}

function passwordPanel() {
  const [old, fresh] = [passwordInput("current"), passwordInput("new")];
  async function submit() {
    await api("POST /api/me/password", { old: old.value, new: fresh.value });
    old.form?.reset();
    toast(t("account.password.changed"));
  }
  const change = form(
    submit,
    field(t("account.password.old"), old),
    field(t("account.password.new"), fresh, passwordAdvice()),
    h("div", {}, submitButton(t("account.password.change"), "")),
  );
  return section(t("account.password"), change);
}

/** @param {boolean} guest */
function dataPanel(guest) {
  const actions = [
    downloadLink(t("account.export"), "/api/me/export"),
    button(t("account.delete"), () => askToDelete(guest), { class: "danger" }),
  ];
  return section(t("account.data"), h("div", { class: "row" }, actions));
}

/** @param {boolean} guest */
function askToDelete(guest) {
  const password = passwordInput("current");
  const submit = () => api("POST /api/me/delete", guest ? {} : { password: password.value }).then(forget);
  const content = form(
    submit,
    h("p", {}, t("account.delete.warning")),
    !guest && field(t("account.password"), password),
    submitButton(t("account.delete.confirm"), "danger"),
  );
  openDialog(t("account.delete"), content);
}
