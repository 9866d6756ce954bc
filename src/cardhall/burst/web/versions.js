/** Named versions of a ruleset, and sharing one by link. */

import { Refusal } from "../../web/core/api.js";
import { fill, h } from "../../web/core/dom.js";
import { date, t } from "../../web/core/i18n.js";
import { remember } from "../../web/core/settings.js";
import { button, field, form, iconButton, submitButton } from "../../web/ui/controls.js";
import { copyText } from "../../web/ui/copy.js";
import { confirmed, openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";
import { smallPrint } from "../../web/ui/layout.js";
import { shareLink } from "./links.js";
import { checked, storedVersions } from "./shelf.js";

/** @import { Version } from "./shelf.js" */
/** @import { Rules } from "../hosting/wire.py" */

const MOST_NAME = 40;

/**
 * @param {() => Rules} draft
 * @param {(rules: Rules) => Promise<boolean>} open makes these rules the draft, unless the designer backs out
 * @param {() => void} changed
 */
export function versionsDialog(draft, open, changed) {
  const name = h("input", { maxlength: MOST_NAME, required: true, autocomplete: "off" });
  const listing = h("ul", { class: "burst-versions plain" });

  /** @param {(versions: Version[]) => Version[]} edit given the list as it is now, whatever other tabs have done */
  function store(edit) {
    const versions = edit(storedVersions());
    if (!remember("burst.versions", versions)) throw new Refusal("storage", t("burst.versions.full"), 400);
    draw();
    changed();
  }

  async function save() {
    // A version is a ruleset under its own name, which is how the report and the table then call it.
    const { rules } = await checked({ ...draft(), name: name.value });
    const taken = storedVersions().some((version) => version.name === rules.name);
    if (taken && !(await ask("overwrite", rules.name))) return;
    const version = { name: rules.name, rules, saved: Date.now() / 1000 };
    store((versions) => [version, ...versions.filter((other) => other.name !== version.name)]);
    name.value = "";
  }

  /** @param {Version} version */
  function line({ name, rules, saved }) {
    const remove = async () =>
      (await ask("delete", name)) && store((versions) => versions.filter((other) => other.name !== name));
    return h(
      "li",
      {},
      h("div", {}, h("b", { class: "clip" }, name), smallPrint(date(saved))),
      button(t("burst.versions.open"), async () => (await open(rules)) && dialog.close(), {
        class: "small",
        "aria-label": t("burst.versions.open_named", { name }),
      }),
      iconButton("send", t("burst.share.named", { name }), () => shareDialog(rules)),
      iconButton("close", t("burst.edit.remove", { name }), remove),
    );
  }

  function draw() {
    const lines = storedVersions().map(line);
    fill(listing, lines.length > 0 ? lines : h("li", { class: "muted" }, t("burst.versions.none")));
  }

  draw();
  const saving = form(save, field(t("burst.versions.name"), name), submitButton(t("burst.versions.save")));
  const dialog = openDialog(t("burst.versions"), h("div", { class: "stack" }, saving, listing));
}

/** @param {Rules} draft */
export async function shareDialog(draft) {
  const link = await shareLink((await checked(draft)).rules);
  const address = h("input", { readonly: true, value: link, onfocus: () => address.select() });
  const copy = () => copyText(link, t("table.copied"));
  openDialog(t("burst.share"), field(t("burst.share.link"), address, t("burst.share.hint")), {
    actions: button([icon("copy"), t("table.copy")], copy, { class: "primary" }),
  });
}

/**
 * @param {string} key
 * @param {string} name
 */
function ask(key, name) {
  return confirmed(
    t(`burst.versions.${key}`, { name }),
    t("burst.versions.lost"),
    t(`burst.versions.${key}.verb`),
  );
}
