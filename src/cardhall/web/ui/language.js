import { unreachable } from "../core/api.js";
import { part } from "../core/dom.js";
import { keepEntries } from "../core/forms.js";
import { loadLanguage } from "../core/i18n.js";
import { redraw } from "../core/router.js";
import { changeSetting } from "../core/settings.js";

/**
 * Redraws the page in another language, with its forms as they were. If the words cannot be had, nothing changes.
 * @param {string} language
 */
export async function changeLanguage(language) {
  await loadLanguage(language).catch(() => {
    throw unreachable();
  });
  changeSetting("language", language);
  const restore = keepEntries(part("page"));
  if (await redraw()) restore();
}
