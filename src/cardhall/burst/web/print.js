import { api } from "../../web/core/api.js";
import { h, saveFile } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { LANGUAGES, recall, remember, settings } from "../../web/core/settings.js";
import { button, choice, form, submitButton } from "../../web/ui/controls.js";
import { openDialog } from "../../web/ui/dialog.js";
import { icon } from "../../web/ui/icons.js";

/** @import { Rules } from "../hosting/wire.py" */

/**
 * @param {{name: string}} rules
 * @param {string} extension
 */
export function fileName({ name }, extension, language = "") {
  return `do-not-burst-${name}${language && `-${language}`}.${extension}`;
}

/**
 * Asks for the paper and the language, and saves the page as a PDF or an SVG.
 * @param {Rules} rules
 */
export function printDialog(rules) {
  const page = { paper: recall("burst.paper", "a4"), lang: settings.language };
  const papers = [
    { value: "a4", label: "A4" },
    { value: "letter", label: "Letter" },
  ];
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));

  /** @param {"pdf" | "svg"} format */
  async function save(format) {
    const sheet = await api("POST /api/burst/sheet", { rules, format, .../** @type {{}} */ (page) });
    saveFile(fileName(rules, format, page.lang), sheet);
    dialog.close();
  }

  const dialog = openDialog(
    t("burst.print"),
    form(
      () => save("pdf"),
      h("p", {}, t("burst.print.text")),
      choice(t("burst.print.paper"), papers, page.paper, (paper) =>
        remember("burst.paper", (page.paper = paper)),
      ),
      choice(t("burst.print.language"), languages, page.lang, (lang) => (page.lang = lang)),
      h(
        "div",
        { class: "stack" },
        submitButton([icon("download"), t("burst.print.save")]),
        button(t("burst.print.svg"), () => save("svg"), { class: "quiet" }),
      ),
    ),
  );
}
