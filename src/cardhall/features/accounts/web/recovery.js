/** The code that opens an account whose password is forgotten. */

import { api } from "../../../web/core/api.js";
import { h, saveFile } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { addressOf, go, here } from "../../../web/core/router.js";
import { lastAccount, setPlayer } from "../../../web/core/session.js";
import { button, field, fieldWithButton, form, submitButton } from "../../../web/ui/controls.js";
import { copyText } from "../../../web/ui/copy.js";
import { openDialog } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { nameInput, passwordAdvice, passwordInput } from "./inputs.js";

/**
 * Ends when the player has put it away.
 * @param {string} name
 * @param {string} code
 */
export function showCode(name, code) {
  const file = new Blob([[addressOf("/account/recover"), name, code, ""].join("\n")], { type: "text/plain" });
  const copy = button([icon("copy"), t("table.copy")], () => copyText(code, t("recovery.copied")));
  const content = h(
    "div",
    { class: "stack" },
    h("p", {}, t("recovery.keep")),
    field(t("recovery.code"), h("input", { readonly: true, value: code })),
    h(
      "div",
      { class: "row" },
      copy,
      button([icon("download"), t("recovery.save")], () => saveFile("cardhall-recovery.txt", file)),
    ),
  );
  const actions = button(t("recovery.kept"), () => dialog.close(), { class: "primary" });
  const dialog = openDialog(t("recovery.title"), content, { actions });
  return dialog.closed;
}

/** @param {string} name */
export function renewalPanel(name) {
  const password = passwordInput("current");
  async function submit() {
    const { recovery_code } = await api("POST /api/me/recovery-code", { password: password.value });
    password.form?.reset();
    showCode(name, recovery_code);
  }
  const line = fieldWithButton(t("recovery.confirm"), password, submitButton(t("recovery.renew"), ""));
  return section(t("recovery.code"), smallPrint(t("recovery.renew.means")), form(submit, line));
}

/**
 * An operator's link fills in the name, and the code after its `#`.
 * @param {import("../../../web/core/router.js").Visit} visit
 */
export function page({ query }) {
  const [name, password] = [nameInput(query.get("name") ?? lastAccount), passwordInput("new")];
  const typing = { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const code = h("input", { value: here().hash.slice(1), ...typing });

  async function submit() {
    const reply = await api("POST /api/recoveries", {
      name: name.value,
      code: code.value,
      password: password.value,
    });
    setPlayer(reply.player);
    await showCode(reply.player.name, reply.recovery_code);
    await go("/", { replace: true });
  }

  const entry = form(
    submit,
    field(t("account.name"), name),
    field(t("recovery.code"), code, t("recovery.code.hint")),
    field(t("account.password.new"), password, passwordAdvice()),
    submitButton(t("recovery.submit")),
  );
  return narrowPage(t("recovery.page"), h("section", { class: "panel" }, entry));
}
