/** A mark for fun, and a comment. */

import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/i18n.js";
import { choice, field } from "../../../web/ui/controls.js";

const MOST_COMMENT = 500;

export function remarkFields() {
  /** @type {number | null} */
  let fun = null;
  const marks = [1, 2, 3, 4, 5].map((value) => ({ value, label: value }));
  const comment = h("textarea", { rows: 2, maxlength: MOST_COMMENT });
  return {
    fields: [
      choice(t("burst.playtest.ask_fun"), marks, 0, (mark) => (fun = mark)),
      field(t("burst.playtest.comment"), comment),
    ],
    remark: () => ({ fun, comment: comment.value }),
  };
}
