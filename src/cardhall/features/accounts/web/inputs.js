import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { hall } from "../../../web/core/session.js";

/** @param {string | null} value */
export function nameInput(value) {
  return h("input", {
    value,
    required: true,
    maxlength: hall.name_length,
    autocomplete: "username",
    autocapitalize: "off",
  });
}

/** @param {"current" | "new"} kind */
export function passwordInput(kind) {
  const minlength = kind === "new" ? hall.password_length : null;
  return h("input", { type: "password", required: true, minlength, autocomplete: `${kind}-password` });
}

export const passwordAdvice = () => t("account.password.hint", { count: hall.password_length });
