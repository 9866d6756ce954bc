/** Buttons and form controls, each a native element with its label. */

import { request } from "../core/api.js";
import { fill, h, saveFile, update } from "../core/dom.js";
import { icon } from "./icons.js";
import { complain } from "./notices.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @template [Control=HTMLInputElement]
 * @typedef {Event & {currentTarget: Control}} ControlEvent
 */

let ids = 0;

export function uniqueId() {
  return `id-${++ids}`;
}

/**
 * Runs an action unless the last one is still under way, so that a double click does it once.
 * @param {ControlEvent<HTMLElement>} event
 * @param {() => unknown} action
 * @param {(error: unknown) => unknown} [failed]
 */
async function once(event, action, failed = complain) {
  const element = event.currentTarget;
  event.preventDefault();
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    await failed(error);
  } finally {
    element.ariaBusy = null;
  }
}

/**
 * A button whose action may be async. A refusal from it is shown as a toast.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Props} [props] `class` adds to "button": primary, quiet, danger, big, small
 */
export function button(label, action, props = {}) {
  const onclick = (/** @type {ControlEvent} */ event) => once(event, action);
  return h("button", { type: "button", ...props, class: ["button", props.class].flat(), onclick }, label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export function iconButton(name, label, action, props) {
  return button(icon(name), action, { class: "round quiet", "aria-label": label, title: label, ...props });
}

/**
 * A link that looks like a `button`.
 * @param {Child} label
 * @param {string} href
 * @param {Props} [props]
 */
export function buttonLink(label, href, props = {}) {
  return h("a", { href, ...props, class: ["button", props.class].flat() }, label);
}

/**
 * A link that looks like an `iconButton`.
 * @param {IconName} name
 * @param {string} label
 * @param {string} href
 */
export function iconLink(name, label, href) {
  return h("a", { class: "button round quiet", href, "aria-label": label, title: label }, icon(name));
}

/**
 * A link that saves what a route sends. Left to the browser, a refusal would show nothing.
 * @param {string} label
 * @param {string} path
 */
export function downloadLink(label, path) {
  async function save() {
    const response = await request("GET", path);
    const name = /filename="([^"]+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1];
    saveFile(name ?? "cardhall", await response.blob());
  }
  const onclick = (/** @type {ControlEvent} */ event) => once(event, save);
  return h("a", { class: "button", href: path, download: "", onclick }, icon("download"), label);
}

/**
 * One choice among a few, as radio buttons drawn side by side. Options with a hint are drawn as tiles.
 * @template T
 * @param {string} legend
 * @param {{value: T, label: Child, hint?: string}[]} options
 * @param {T} chosen
 * @param {(value: T) => void} changed
 */
export function choice(legend, options, chosen, changed) {
  const name = uniqueId();
  const radios = options.map(({ value, label, hint }) =>
    h(
      "label",
      { "data-key": String(value) },
      h("input", {
        type: "radio",
        name,
        value: String(value),
        checked: value === chosen,
        onchange: () => changed(value),
      }),
      h("span", {}, label),
      hint && h("small", {}, hint),
    ),
  );
  const look = options.some((option) => option.hint) ? "tiles" : "segments";
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", { class: look }, radios));
}

/**
 * One choice among many.
 * @template T
 * @param {[value: T, label: Child][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} [changed]
 * @param {Props} [props]
 */
export function dropdown(options, chosen, changed, props) {
  const items = options.map(([value, label]) =>
    h("option", { value: String(value), selected: value === chosen }, label),
  );
  const onchange = (/** @type {ControlEvent<HTMLSelectElement>} */ { currentTarget }) =>
    changed?.(options[currentTarget.selectedIndex][0]);
  return h("select", { ...props, onchange }, items);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 * @param {string} [hint]
 * @param {Props} [props]
 */
export function toggle(label, checked, changed, hint, props) {
  const onchange = (/** @type {ControlEvent} */ event) => changed(event.currentTarget.checked);
  const box = h("input", { type: "checkbox", role: "switch", checked, onchange, ...props });
  return h("label", { class: "toggle" }, h("span", {}, label, hint && h("small", {}, hint)), box);
}

/**
 * A switch that goes back, and says why, if its change is refused.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} save
 * @param {string} [hint]
 */
export function savedToggle(label, checked, save, hint) {
  /** @param {ControlEvent} event */
  async function onchange({ currentTarget: box }) {
    try {
      await save(box.checked);
    } catch (error) {
      box.checked = !box.checked;
      complain(error);
    }
  }
  return toggle(label, checked, () => {}, hint, { onchange });
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const id = uniqueId();
  update(control, { id, "aria-describedby": hint ? `${id}-hint` : null });
  const help = hint && h("small", { id: `${id}-hint` }, hint);
  return h("div", { class: "field" }, h("label", { for: id }, label), control, help);
}

/**
 * @param {string} label
 * @param {HTMLInputElement} input
 * @param {HTMLElement} action a button, beside the input
 */
export function fieldWithButton(label, input, action) {
  return h("div", { class: "field-and-button" }, field(label, input), action);
}

/**
 * A form that shows a refusal above its last child, which should hold the submit button, and keeps what was typed.
 * @param {(form: HTMLFormElement) => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  /** @param {ControlEvent<HTMLFormElement>} event */
  function onsubmit(event) {
    const element = event.currentTarget;
    const fault = /** @type {HTMLElement} */ (element.querySelector(":scope > .fault"));
    const refuse = (/** @type {unknown} */ error) =>
      complain(error, (reason) => fill(fault, reason).scrollIntoView({ block: "nearest" }));
    fill(fault);
    once(event, () => submit(element), refuse);
  }
  const fault = h("p", { class: "fault", role: "alert" });
  return h("form", { class: "stack", onsubmit }, ...children.slice(0, -1), fault, children.at(-1));
}

/**
 * @param {Child} label
 * @param {string} [look]
 */
export function submitButton(label, look = "primary") {
  return h("button", { type: "submit", class: ["button", look] }, label);
}

/**
 * A row of a table, headed by its first cell.
 * @param {Child[]} cells
 * @param {Props} [props]
 */
export function tableRow([first, ...rest], props) {
  const cells = rest.map((cell) => h("td", {}, cell));
  return h("tr", props, h("th", { scope: "row" }, first), cells);
}

/**
 * @param {string} caption for screen readers
 * @param {Child[]} headings
 */
export function tableHead(caption, headings) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return [h("caption", { class: "sr-only" }, caption), h("thead", {}, h("tr", {}, cells))];
}

/**
 * A table of figures.
 * @param {string} caption for screen readers
 * @param {Child[]} headings
 * @param {Child[][]} rows
 * @param {string} [look]
 */
export function dataTable(caption, headings, rows, look) {
  const lines = rows.map((cells) => tableRow(cells));
  return h("table", { class: ["data", look] }, tableHead(caption, headings), h("tbody", {}, lines));
}
