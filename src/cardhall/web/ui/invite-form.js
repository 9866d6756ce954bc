import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hall } from "../core/session.js";
import { fieldWithButton, form, submitButton } from "./controls.js";

/**
 * Asks for the name of an account to play with.
 * @param {string} label
 * @param {(name: string) => Promise<unknown>} invite
 */
export function inviteForm(label, invite) {
  const limits = { required: true, maxlength: hall.name_length };
  const input = h("input", { name: "invited", autocomplete: "off", autocapitalize: "off", ...limits });
  return form(
    (sent) => invite(sent.invited.value.trim()).then(() => sent.reset()),
    fieldWithButton(label, input, submitButton(t("queue.together"), "")),
  );
}
