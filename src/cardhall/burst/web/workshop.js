/** The designer's workshop: change a number, see the report change, then tune, play, print or save the ruleset. */

import { api } from "../../web/core/api.js";
import { h, saveFile, stylesheets } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { unpacked } from "../../web/core/packing.js";
import { go, here, replacePath } from "../../web/core/router.js";
import { loadHall, player } from "../../web/core/session.js";
import { button, buttonLink } from "../../web/ui/controls.js";
import { confirmed, openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";
import { complain } from "../../web/ui/notices.js";
import { signUpButtons } from "../../web/ui/sign-up.js";
import { comparison } from "./comparison.js";
import { Draft } from "./draft.js";
import { editor } from "./editor.js";
import { fileName, printDialog } from "./print.js";
import { liveReport } from "./report.js";
import { checked, sameNumbers, storedDraft, storedVersions, tidied } from "./shelf.js";
import { tuningDialog } from "./tuning.js";
import { shareDialog, versionsDialog } from "./versions.js";
import { PRESETS, rulesName } from "./words.js";

/** @import { Rules } from "../hosting/wire.py" */

stylesheets(import.meta.url, "workshop.css", "/api/burst/report.css");

/** @param {import("../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const presets = await Promise.all(PRESETS.map(async (name) => (await checked(name, signal)).rules));
  const copyOf = (/** @type {Rules} */ preset) => ({ ...preset, name: "custom" });
  const stored = storedDraft();
  const draft = new Draft(stored ?? copyOf(presets[0]), changed, signal);
  const current = () => tidied(draft.rules);
  const valid = async () => (await checked(current())).rules;
  const form = editor(draft);
  const compared = comparison(current, presets, () => report.refresh(0), signal);
  const report = liveReport(compared.question, form.mark, signal);
  const undo = button([icon("undo"), t("burst.undo")], () => draft.undo(), {
    class: "small",
    disabled: true,
  });

  /** @param {HTMLInputElement} [typing] */
  function changed(typing) {
    form.draw(typing);
    undo.disabled = !draft.canUndo;
    compared.showDraft();
    report.refresh();
  }

  /** @param {Rules} rules */
  async function replaceWith(rules) {
    const kept = [rules, ...presets, ...storedVersions().map((version) => version.rules)];
    const safe = kept.some((other) => sameNumbers(other, current()));
    if (!safe && !(await confirmed(t("burst.replace"), t("burst.replace.text"), t("burst.replace.verb"))))
      return false;
    draft.replace(PRESETS.includes(rules.name) ? copyOf(rules) : rules);
    return true;
  }

  function startOver() {
    const choose = async (/** @type {Rules} */ preset) => {
      dialog.close();
      if (await replaceWith(preset)) compared.against(preset.name);
    };
    const actions = presets.map((preset) => button(rulesName(preset), () => choose(preset)));
    const dialog = openDialog(t("burst.reset"), h("p", {}, t("burst.reset.text")), { actions });
  }

  async function play() {
    await valid();
    draft.store();
    await go("/burst/new?workshop");
  }

  async function playtest() {
    const rules = await valid();
    draft.store();
    await loadHall();
    if (player?.guest !== false)
      return void openDialog(t("burst.playtest.start"), [
        h("p", {}, t("burst.playtest.accounts")),
        signUpButtons(),
      ]);
    await go(`/burst/playtests/${(await api("POST /api/burst/playtests", { rules })).id}`);
  }

  async function saveToml() {
    const rules = await valid();
    saveFile(fileName(rules, "toml"), await api("POST /api/burst/toml", { rules }));
  }

  async function openLink() {
    const packed = here().hash.slice(1);
    if (!packed) return;
    await replaceWith((await checked(await unpacked(packed), signal)).rules);
    // Left in the address, it would be offered again on each reload, over whatever has been edited since.
    replacePath(here().pathname);
  }

  const picker = h("input", { type: "file", accept: ".toml,.txt", hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    api("POST /api/burst/read", { file })
      .then(replaceWith)
      .catch(complain)
      .finally(() => (picker.value = ""));
  });

  const actions = [
    button([icon("play"), t("burst.play_this")], play, { class: "primary" }),
    button([icon("target"), t("burst.tune")], async () =>
      tuningDialog(await valid(), (tuned) => draft.replace(tuned)),
    ),
    button([icon("print"), t("burst.print")], async () => printDialog(await valid())),
    button([icon("copy"), t("burst.versions")], () => versionsDialog(current, replaceWith, compared.update)),
    button([icon("send"), t("burst.share")], () => shareDialog(current())),
    button([icon("people"), t("burst.playtest.start")], playtest),
    buttonLink([icon("chart"), t("burst.playtest.results")], "/burst/playtests"),
    button([icon("download"), t("burst.save_toml")], saveToml),
    button([icon("upload"), t("burst.open_toml")], () => picker.click()),
    button([icon("again"), t("burst.reset")], startOver),
  ];

  report.status.append(undo);
  report.refresh(0);
  const title = t("burst.workshop.title");
  const content = h(
    "div",
    { class: "page burst-workshop" },
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, t("burst.workshop.intro"))),
    h("div", { class: "burst-actions actions" }, actions, picker),
    report.status,
    h(
      "div",
      { class: "burst-bench" },
      form.element,
      h(
        "div",
        { class: "stack" },
        h("div", { class: "burst-compare actions" }, compared.fields, report.saver),
        report.element,
      ),
    ),
  );
  return { title, content, shown: () => void openLink().catch(complain) };
}
