import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hall, player, setPlayer } from "../core/session.js";
import { translated } from "./avatar.js";
import { fieldWithButton, form, submitButton } from "./controls.js";
import { toast } from "./notices.js";

/** Lets a guest choose the name that others see. */
export function renameForm() {
  const name = h("input", {
    value: player && translated(player).name,
    required: true,
    maxlength: hall.name_length,
    autocomplete: "nickname",
  });
  async function save() {
    if (!name.value || name.value === name.defaultValue) return;
    setPlayer(await api("PATCH /api/me", { name: name.value }));
    name.defaultValue = name.value;
  }
  const submit = () => save().then(() => toast(t("account.renamed")));
  const line = fieldWithButton(t("account.guest_name"), name, submitButton(t("ui.save"), ""));
  return { element: form(submit, line), save };
}
