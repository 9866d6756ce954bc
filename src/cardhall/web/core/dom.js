/** Builds elements without ever parsing markup, so that whatever a player typed stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child */
/**
 * Attributes, and three special kinds: `onNAME` listens, `class` may be a list with false entries, and
 * `vars` sets custom properties, since the content security policy forbids `style` attributes.
 * @typedef {Record<string, unknown>} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props = {}, ...children) {
  return fill(update(document.createElement(tag), props), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, props = {}, ...children) {
  return fill(update(document.createElementNS("http://www.w3.org/2000/svg", tag), props), ...children);
}

/**
 * Sets attributes. False and null remove one, except that ARIA states spell out "true" and "false".
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 */
export function update(element, props) {
  for (const [name, value] of Object.entries(props)) {
    if (name === "vars") {
      for (const [key, setting] of Object.entries(value ?? {}))
        element.style.setProperty(`--${key}`, `${setting}`);
    } else if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/**
 * Makes these the element's children. Nodes that stay are left attached, and so keep their focus.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const wanted = children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
  const kept = new Set(wanted);
  for (const node of [...element.childNodes]) if (!kept.has(node)) node.remove();
  wanted.forEach((node, place) => {
    const present = element.childNodes[place];
    if (present !== node) element.insertBefore(node, present ?? null);
  });
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's content only when `facts` (any JSON) differ from last time, so that an unrelated
 * update takes away nobody's focus or half-made choice.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child} build
 * @returns {boolean} whether it was rebuilt
 */
export function refill(element, facts, build) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  fill(element, build());
  return true;
}

/** @param {string} id of an element in index.html */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Starts to load a module's stylesheets, each once. The router shows no page until they have come.
 * @param {string} base the module's `import.meta.url`
 * @param {...string} paths
 */
export function stylesheets(base, ...paths) {
  for (const href of paths.map((path) => new URL(path, base).href)) {
    if (sheets.has(href)) continue;
    const loaded = new Promise((done) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
    sheets.set(href, loaded);
  }
}

/** Await this before drawing with a module that was imported after its page was shown. */
export function stylesLoaded() {
  return Promise.all(sheets.values());
}

/**
 * Hands the player a file.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
