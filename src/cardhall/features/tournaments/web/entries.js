/** Who has entered, and a director's ways to add, seed, replace and withdraw them. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { hall } from "../../../web/core/session.js";
import {
  button,
  choice,
  field,
  fieldWithButton,
  form,
  iconButton,
  submitButton,
  toggle,
} from "../../../web/ui/controls.js";
import { confirmed, openDialog } from "../../../web/ui/dialog.js";
import { dotted, listingRow, section, smallPrint } from "../../../web/ui/layout.js";

/** @import { Feed } from "./feed.js" */
/** @import { EntryView } from "../rules/views.py" */

const NAME_LENGTH = 40;

/** @param {Feed} feed */
export function entriesPanel(feed) {
  const { entries, you, over, state, plan } = feed.latest;
  const canChange = you.directs && !over;
  const rows = entries.map((entry, place) => {
    const { name, people, withdrawn, online } = entry;
    const notes = [
      people.join(" & ") !== name && people.join(" & "),
      withdrawn && t("tournament.withdrawn"),
      !online && plan.cards === "online" && t("tournament.cards.real"),
    ];
    const more =
      canChange &&
      !withdrawn &&
      iconButton("pencil", t("tournament.change", { name }), () => openEntry(feed, entry));
    return listingRow(
      h("span", { class: "cup-number" }, place + 1),
      [h("b", { class: "clip" }, name), smallPrint(dotted(notes))],
      more,
    );
  });
  const pastesAtOnce = state === "open" && plan.cards === "real";
  const canAdd = canChange && (state === "open" || !plan.format.endsWith("knockout"));
  return section(
    t("tournament.entries", { count: entries.length }),
    rows.length > 0 && h("ul", { class: "listing cup-entries" }, rows),
    canAdd &&
      (pastesAtOnce
        ? pasteForm(feed)
        : h(
            "details",
            {},
            h("summary", {}, t(`tournament.add.${state}`)),
            h(
              "div",
              { class: "stack" },
              plan.cards === "online" && accountsForm(feed),
              plan.format !== "duplicate" && pasteForm(feed),
            ),
          )),
  );
}

/** @param {Feed} feed */
function pasteForm(feed) {
  const { entry_size, plan } = feed.latest;
  const names = h("textarea", {
    name: "names",
    rows: 4,
    required: true,
    placeholder: t(`tournament.paste.example.${entry_size}`),
  });
  const hint = [
    t(`tournament.paste.hint.${entry_size}`),
    plan.cards === "online" && t("tournament.paste.real"),
  ];
  return form(
    (sent) =>
      feed
        .change("POST /api/tournaments/{tournament_id}/entries", { names: sent.names.value })
        .then(() => sent.reset()),
    field(t("tournament.paste"), names, hint.filter(Boolean).join(" ")),
    submitButton(t("tournament.paste.add"), ""),
  );
}

/** @param {Feed} feed */
function accountsForm(feed) {
  const fields = Array.from({ length: feed.latest.entry_size }, (_, place) =>
    field(
      t(place ? "tournament.partner" : "tournament.account"),
      h("input", { name: "account", required: true, maxlength: hall.name_length, autocapitalize: "off" }),
    ),
  );
  /** @param {HTMLFormElement} sent */
  async function submit(sent) {
    await feed.change("POST /api/tournaments/{tournament_id}/entries", {
      players: new FormData(sent).getAll("account").map(String),
    });
    sent.reset();
  }
  return form(submit, fields, submitButton(t("tournament.accounts.add"), ""));
}

/**
 * @param {Feed} feed
 * @param {EntryView} entry
 */
function openEntry(feed, { id: entry_id, name, people, online }) {
  const { state, entries, plan } = feed.latest;
  let [place, account] = [0, online];
  const typed = h("input", { required: true, maxlength: NAME_LENGTH, autocomplete: "off" });
  const replace = () =>
    feed
      .change("POST /api/tournaments/{tournament_id}/entries/{entry_id}/people", {
        entry_id,
        place,
        account,
        name: typed.value,
      })
      .then(dialog.close);

  async function withdraw() {
    if (
      await confirmed(
        t("tournament.withdraw.ask", { name }),
        t(`tournament.withdraw.${state}`),
        t("tournament.withdraw"),
      )
    )
      await feed
        .change("DELETE /api/tournaments/{tournament_id}/entries/{entry_id}", { entry_id })
        .then(dialog.close);
  }

  const seed = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: entries.length,
    required: true,
    value: entries.findIndex(({ id }) => id === entry_id) + 1,
  });
  function reseed() {
    const others = feed.latest.entries.map(({ id }) => id).filter((id) => id !== entry_id);
    return feed
      .change("POST /api/tournaments/{tournament_id}/order", {
        order: others.toSpliced(seed.valueAsNumber - 1, 0, entry_id),
      })
      .then(dialog.close);
  }

  const content = h(
    "div",
    { class: "stack" },
    state === "open" &&
      form(reseed, fieldWithButton(t("tournament.seed"), seed, submitButton(t("tournament.seed.move"), ""))),
    form(
      replace,
      people.length > 1 &&
        choice(
          t("tournament.replace.whom"),
          people.map((label, value) => ({ value, label })),
          place,
          (chosen) => (place = chosen),
        ),
      plan.format !== "duplicate" && toggle(t("tournament.replace.account"), account, (on) => (account = on)),
      fieldWithButton(t("tournament.replace.by"), typed, submitButton(t("tournament.replace"), "")),
    ),
  );
  const dialog = openDialog(name, content, {
    actions: button(t("tournament.withdraw"), withdraw, { class: "danger" }),
  });
}
