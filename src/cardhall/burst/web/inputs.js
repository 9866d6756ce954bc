/**
 * The controls of the workshop's form. They edit the draft in place and judge nothing: what is not a number is
 * passed on as typed, and the server's refusal names the place, which is each input's `data-place`.
 */

import { h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { LANGUAGES, settings } from "../../web/core/settings.js";
import { button, field, iconButton } from "../../web/ui/controls.js";
import { icon } from "../../web/ui/icons.js";
import { cardIn, rankOf } from "./words.js";

/** @import { Props } from "../../web/core/dom.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {[place: string, holder: any, key: string | number]} Slot where a value is, in the file and in the draft
 * @typedef {{optional?: boolean, props?: Props}} Options an optional key is dropped when its input is empty
 */

export class Inputs {
  /**
   * @param {Draft} draft
   * @param {HTMLInputElement} [typing] keeps its text as typed: the 1 of a 10 must not turn into an ace
   */
  constructor(draft, typing) {
    this.draft = draft;
    this.typing = typing;
  }

  /**
   * @param {Slot} slot
   * @param {Options} [options]
   */
  number([place, holder, key], { optional = false, props } = {}) {
    const keep = (/** @type {string} */ typed) =>
      optional && !typed ? delete holder[key] : (holder[key] = numberIn(typed));
    return this.#input(place, holder[key], keep, { type: "number", inputmode: "numeric", ...props });
  }

  /** @param {Slot} slot of text that is the same in every language */
  plainText([place, holder, key]) {
    return this.#input(place, holder[key], (typed) => (holder[key] = typed));
  }

  /**
   * Text in the page's language, above its translation. With no translation, it stands for both.
   * @param {Slot} slot
   * @param {string} label
   * @param {Options & {shown?: string, lines?: boolean}} [options] `shown` is the name that stands in for none
   */
  text([place, holder, key], label, { optional = false, props, shown, lines = false } = {}) {
    const own = settings.language;
    const [[other, otherName]] = Object.entries(LANGUAGES).filter(([code]) => code !== own);
    const given = typeof holder[key] === "object" ? holder[key] : { [own]: holder[key] ?? shown };
    const texts = { [own]: given[own] ?? "", [other]: given[other] ?? "" };
    const keep = (/** @type {string} */ language) => (/** @type {string} */ typed) => {
      texts[language] = typed;
      const written = Object.entries(texts).filter(([, text]) => text.trim());
      if (texts[other].trim()) holder[key] = Object.fromEntries(written);
      else if (optional && written.length === 0) delete holder[key];
      else holder[key] = texts[own];
    };
    const tag = lines ? "textarea" : "input";
    const translated = {
      lang: other,
      placeholder: t("burst.edit.same"),
      "aria-label": t("burst.edit.in", { name: label, language: otherName }),
    };
    return h(
      "div",
      { class: "burst-texts" },
      this.#input(place, texts[own], keep(own), { "aria-label": label, ...props }, tag),
      h("small", { "aria-hidden": true }, otherName),
      this.#input(`${place}.${other}`, texts[other], keep(other), translated, tag),
    );
  }

  /** @param {Slot} slot */
  cards([place, holder, key]) {
    const shown = (holder[key] ?? []).map((/** @type {number} */ card) =>
      card >= 1 && card <= 13 ? rankOf(card) : card,
    );
    const read = (/** @type {string} */ typed) =>
      typed
        .split(/[\s,，]+/)
        .filter(Boolean)
        .map(numberIn)
        .map(cardIn);
    return this.#input(place, shown.join(" "), (typed) => (holder[key] = read(typed)));
  }

  /**
   * A number with the label that a refusal calls it by.
   * @param {Slot} slot
   * @param {Options} [options]
   */
  numberField(slot, options) {
    return field(t(`burst.place.${slot[2]}`), this.number(slot, options));
  }

  /**
   * Pairs of numbers, such as a track's boxes, with buttons to add and drop the last.
   * @param {string} place
   * @param {number[][]} pairs
   * @param {[string, string]} names
   * @param {string} owner
   * @param {(last: number[]) => number[]} next
   */
  pairs(place, pairs, names, owner, next) {
    const labels = names.map((name) => t(`burst.place.${name}`));
    const pair = (/** @type {number[]} */ values, /** @type {number} */ index) =>
      h(
        "div",
        {},
        names.map((name, part) =>
          this.number([`${place}[${index + 1}].${name}`, values, part], {
            props: { "aria-label": `${owner} ${index + 1}: ${labels[part]}` },
          }),
        ),
      );
    const step = (/** @type {"plus" | "minus"} */ sign, /** @type {() => unknown} */ edit) =>
      iconButton(sign, t(`burst.edit.${sign}`, { name: owner }), () => this.draft.rearrange(edit));
    const steps = h(
      "div",
      { class: "burst-steps" },
      step("plus", () => pairs.push(next(pairs[pairs.length - 1]))),
      step("minus", () => pairs.length > 1 && pairs.pop()),
    );
    const legend = h(
      "div",
      { class: "burst-pair-names", "aria-hidden": true },
      labels.map((label) => h("small", {}, label)),
    );
    return h(
      "div",
      { class: "burst-pair-list" },
      legend,
      h("div", { class: "burst-pairs" }, pairs.map(pair), steps),
    );
  }

  /**
   * @param {"tracks" | "roles" | "bonuses" | "grades"} key
   * @param {() => any} entry
   */
  adder(key, entry) {
    const add = () => this.draft.rearrange((rules) => (rules[key] ??= []).push(entry()));
    return button([icon("plus"), t(`burst.edit.add.${key}`)], add, { id: `add-${key}` });
  }

  /**
   * @param {"tracks" | "roles" | "bonuses" | "grades"} key
   * @param {number} index
   * @param {string} name
   * @param {() => unknown} [also]
   */
  remover(key, index, name, also) {
    return iconButton("close", t("burst.edit.remove", { name }), () => {
      this.draft.rearrange((rules) => {
        rules[key]?.splice(index, 1);
        if (key !== "tracks" && !rules[key]?.length) delete rules[key];
        also?.();
      });
      // This button now belongs to the next entry, if there is one.
      document.getElementById(`add-${key}`)?.focus({ preventScroll: true });
    });
  }

  /**
   * @param {string} place
   * @param {unknown} value
   * @param {(typed: string) => unknown} keep
   * @param {Props} [props]
   * @param {"input" | "textarea"} [tag]
   */
  #input(place, value, keep, props = {}, tag = "input") {
    const oninput = (/** @type {import("../../web/ui/controls.js").ControlEvent} */ { currentTarget }) => {
      keep(currentTarget.value);
      this.draft.typed(currentTarget);
    };
    const element = h(tag, { "data-place": place, autocomplete: "off", oninput, ...props });
    element.value = place === this.typing?.dataset.place ? this.typing.value : String(value ?? "");
    return element;
  }
}

/**
 * @param {string} typed
 * @returns {any}
 */
function numberIn(typed) {
  const plain = typed.normalize("NFKC").trim().toUpperCase();
  return /^-?\d+$/.test(plain) ? Number(plain) : plain;
}
