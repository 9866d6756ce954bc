/** Shows the page for the address bar, and follows links within the site without a reload. */

import { Refusal, transport } from "./api.js";
import { diagnosed, wayToDevice } from "./connection.js";
import { fill, h, links, part, stylesLoaded } from "./dom.js";
import { t } from "./i18n.js";

/**
 * @typedef {object} Visit
 * @property {Record<string, string>} params the path's `:name` parts
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborted on leaving the page, or when it is redrawn in another language
 *
 * @typedef {object} Page
 * @property {string} title
 * @property {Node} content
 * @property {boolean} [immersive] fills the window, with no masthead
 * @property {boolean} [listsGames] it is drawn again when games that were played offline are handed in
 * @property {() => void} [shown] called once the content is in the document
 *
 * @typedef {Record<string, () => Promise<{page: (visit: Visit) => Page | Promise<Page>}>>} Routes
 */

/** @type {Routes} */
let routes = {};
/** @type {(page: Page, signal: AbortSignal) => void} */
let onShown = () => {};
let current = new AbortController();
let shownAt = "";

/**
 * @param {Routes} table
 * @param {typeof onShown} shown called after each change of page
 */
export function startRouter(table, shown) {
  routes = table;
  onShown = shown;
  // A dialog may have a step of its own, at the same address.
  addEventListener("popstate", () => location.href !== shownAt && show());
  addEventListener("click", followLink);
  return redraw();
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [options]
 */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", links.to(path));
  return show();
}

/** @param {string} path takes the place of the present page's, which stays as it is */
export function replacePath(path) {
  if (history.state?.dialogs) return;
  history.replaceState(null, "", links.to(path));
  shownAt = location.href;
}

/** @param {string} path of a page, as a link to send to someone else */
export function addressOf(path) {
  return new URL(transport.hall ? path : links.to(path), transport.hall ?? location.href).href;
}

/** The present page's address. The offline site keeps it after a `#`, since a static host has only the one page. */
export function here() {
  return new URL(transport.onDevice ? location.hash.slice(1) || "/" : location.href, location.origin);
}

/** Builds the present page afresh. Gives false if the player went elsewhere meanwhile. */
export function redraw() {
  return show(false);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || event.button || event.metaKey || event.ctrlKey || event.shiftKey)
    return;
  if (
    link.origin !== location.origin ||
    link.target ||
    link.hasAttribute("download") ||
    !match(link.pathname)
  )
    return;
  // On a device the browser follows a link by itself, since only what comes after the `#` changes.
  if (transport.onDevice) return;
  event.preventDefault();
  go(link.pathname + link.search + link.hash);
}

/** @param {string} path */
function match(path) {
  for (const [pattern, load] of Object.entries(routes)) {
    const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}/?$`).exec(path);
    if (found) return { load, params: { ...found.groups } };
  }
  return null;
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const route = match(here().pathname);
  if (!route) return apology(t("ui.no_page"));
  try {
    const { page } = await route.load();
    return await page({ params: route.params, query: here().searchParams, signal });
  } catch (thrown) {
    const error = await diagnosed(thrown);
    if (error instanceof Refusal) return apology(error.message, error.passing, await wayToDevice(error));
    if (!signal.aborted && !(error instanceof DOMException && error.name === "AbortError"))
      console.error(error);
    return apology(t("ui.failed"), true);
  }
}

/** @param {boolean} [arriving] whether to start from the top, as on a new page */
async function show(arriving = true) {
  current.abort();
  shownAt = location.href;
  const { signal } = (current = new AbortController());
  const main = part("page");
  main.ariaBusy = "true";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const page = await build(signal);
  await stylesLoaded();
  if (signal.aborted) return false;
  document.title = page.title ? `${page.title} · Cardhall` : "Cardhall";
  document.body.classList.toggle("immersive", page.immersive ?? false);
  fill(main, page.content).ariaBusy = "false";
  if (arriving) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  onShown(page, signal);
  page.shown?.();
  return true;
}

/**
 * @param {string} reason
 * @param {boolean} [passing] whether another try might work
 * @param {Node | null} [instead]
 * @returns {Page}
 */
function apology(reason, passing = false, instead = null) {
  // Only a reload makes a browser fetch a module again once it has failed to.
  const again = h("button", { class: "button", onclick: () => location.reload() }, t("ui.again"));
  const home = h("a", { class: "button primary", href: "/" }, t("ui.to_front"));
  const content = h(
    "div",
    { class: "page narrow empty" },
    h("h1", {}, t("ui.sorry")),
    h("p", {}, reason),
    h("div", { class: "row centred" }, passing && again, instead ?? home),
  );
  return { title: t("ui.sorry"), content };
}

/**
 * Gives a dialog a step of its own in the history, so that Back closes it and stays on the page.
 * @param {{close: () => void, closed: Promise<void>}} dialog it must hold no link
 */
export function closeOnBack(dialog) {
  const depth = (history.state?.dialogs ?? 0) + 1;
  const isCovered = () => history.state?.dialogs >= depth;
  const open = new AbortController();
  history.pushState({ dialogs: depth }, "");
  addEventListener("popstate", () => isCovered() || dialog.close(), { signal: open.signal });
  dialog.closed.then(() => {
    open.abort();
    if (history.state?.dialogs === depth) history.back();
  });
  return dialog;
}
