import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, iconButton, uniqueId } from "./controls.js";

/** @import { Child, Props } from "../core/dom.js" */

/**
 * Opens a modal dialog on paper. Escape, its cross or a click outside closes it.
 * @param {string} title
 * @param {Child} content
 * @param {{actions?: Child, look?: string}} [options] `look` is a class, such as "wide"
 */
export function openDialog(title, content, { actions, look } = {}) {
  const id = uniqueId();
  const dialog = h("dialog", { class: ["paper", look], "aria-labelledby": id });
  const heading = h("h2", { id, tabindex: -1 }, title);
  const close = () => dialog.close();
  dialog.append(
    h("div", { class: "dialog-head between" }, heading, iconButton("close", t("ui.close"), close)),
    h("div", { class: "dialog-body", tabindex: 0, role: "group", "aria-labelledby": id }, content),
    actions ? h("div", { class: "dialog-actions actions" }, actions) : "",
    h("div", { class: "toasts", role: "alert" }),
  );
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && close());
  /** @type {Promise<void>} */
  const closed = new Promise((done) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      done();
    });
  });
  heading.autofocus = !dialog.querySelector("[autofocus]");
  document.body.append(dialog);
  dialog.showModal();
  return { element: dialog, close, closed };
}

/**
 * Puts a question whose answers are buttons.
 * @param {string} title
 * @param {string} question
 * @param {{label: string, props?: Props, agrees?: boolean}[]} answers
 * @returns {Promise<boolean>} whether the dialog was closed by an answer that agrees
 */
export async function ask(title, question, answers) {
  const actions = answers.map(({ label, props, agrees }) =>
    button(label, () => element.close(agrees ? "agreed" : ""), props),
  );
  const { element, closed } = openDialog(title, h("p", {}, question), { actions });
  await closed;
  return element.returnValue === "agreed";
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb on the button that goes ahead
 */
export function confirmed(title, consequence, verb) {
  return ask(title, consequence, [
    { label: t("ui.cancel"), props: { autofocus: true } },
    { label: verb, props: { class: "danger" }, agrees: true },
  ]);
}
