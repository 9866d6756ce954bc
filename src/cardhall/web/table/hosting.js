/** What only the host of a waiting table can do: name it, say who may sit, and arrange its seats. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hall } from "../core/session.js";
import { button, fieldWithButton, form, iconButton, submitButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { complain } from "../ui/notices.js";
import { placeName } from "./seats.js";
import { admitsChoice } from "./setup.js";

/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function hostOptions(room) {
  const { title, admits } = room.latest;
  const input = h("input", {
    name: "typed",
    value: title,
    maxlength: hall.title_length,
    autocomplete: "off",
  });

  /** @param {typeof admits} wanted */
  async function admit(wanted) {
    const pressed = document.activeElement?.closest("fieldset");
    await room.command("admits", { admits: wanted }).catch((error) => {
      for (const radio of pressed?.querySelectorAll("input") ?? []) radio.checked = radio.value === admits;
      complain(error);
    });
  }

  return h(
    "div",
    { class: "stack ruled" },
    admitsChoice(admits, admit, room.latest.club),
    form(
      (sent) => room.command("title", { title: sent.typed.value }),
      fieldWithButton(t("table.title"), input, submitButton(t("table.title.save"), "")),
    ),
  );
}

/**
 * @param {Room} room
 * @param {number} seat
 */
export function arrangeButton(room, seat) {
  const label = t("table.arrange", { number: seat + 1 });
  return iconButton("swap", label, () => openArranging(room, seat, label));
}

/**
 * @param {Room} room
 * @param {number} seat
 * @param {string} title
 */
function openArranging(room, seat, title) {
  const { seats } = room.latest;
  const { kind, kept_for } = seats[seat];
  const keep = (/** @type {string | null} */ name) => room.command("keep", { seat, name }).then(dialog.close);
  const swaps = [...seats.keys()]
    .filter((other) => other !== seat)
    .map((other) => {
      const label = t("table.swap", { number: other + 1, name: placeName(room.latest, other) });
      return button(label, () => room.command("swap", { seat, other }).then(dialog.close));
    });
  const name = h("input", { required: true, maxlength: hall.name_length, autocapitalize: "off" });
  const keeping = kept_for
    ? button(t("table.keep.end"), () => keep(null))
    : form(
        () => keep(name.value),
        fieldWithButton(t("table.keep"), name, submitButton(t("table.keep.save"), "")),
      );
  const content = h(
    "div",
    { class: "stack" },
    h("p", {}, h("b", {}, placeName(room.latest, seat))),
    swaps,
    kind === "open" && keeping,
  );
  const dialog = openDialog(title, content);
}
