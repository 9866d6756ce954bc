/** Builds elements without ever parsing markup, so that whatever a player typed stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly Child[]} Child */
/**
 * Attributes, and three special kinds: `onNAME` listens, `class` may be a list with false entries, and
 * `vars` sets custom properties, since the content security policy forbids `style` attributes.
 * @typedef {Record<string, unknown>} Props
 */

/** @typedef {Map<Node, Child[]>} Plans the elements that a build has made, each with the children that it is to get */

/** @type {Plans | null} set while `render` runs a build */
let building = null;

/** The offline site keeps a page's path after a `#`, and replaces this so that every link does too. */
export const links = { to: (/** @type {string} */ path) => path };

/** @type {WeakMap<EventTarget, Record<string, EventListener> | undefined>} by type of event */
const handlers = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props = {}, ...children) {
  return made(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, props = {}, ...children) {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function made(element, props, children) {
  // To attach the children during a build would pull a long-lived one out of the page.
  if (building) building.set(element, children);
  else fill(element, ...children);
  return update(element, props);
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
      if (value)
        listen(element, { ...handlers.get(element), [name.slice(2)]: /** @type {EventListener} */ (value) });
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, name === "href" ? links.to(String(value)) : String(value));
    }
  }
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, EventListener> | undefined} byType takes the place of the handlers that it had
 */
function listen(element, byType) {
  handlers.set(element, byType);
  for (const type in byType) element.addEventListener(type, dispatch);
}

/**
 * @this {Element}
 * @param {Event} event
 */
function dispatch(event) {
  handlers.get(this)?.[event.type]?.(event);
}

/** @param {unknown} child */
const isShown = (child) => child !== false && child !== null && child !== undefined && child !== "";

/**
 * Makes these the element's children. Nodes that stay are left attached, and so keep their focus.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const leaves = /** @type {Leaf[]} */ (/** @type {unknown[]} */ (children).flat(Infinity));
  const wanted = leaves
    .filter(isShown)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
  const kept = new Set(wanted);
  for (const node of [...element.childNodes]) if (!kept.has(node)) node.remove();
  wanted.forEach((node, place) => {
    const present = element.childNodes[place];
    if (present !== node) element.insertBefore(node, present ?? null);
  });
  return element;
}

/**
 * Builds an element's content afresh, and changes the page only where this build differs from the last. So focus,
 * typed text, scrolling and animations outlive an update. Handlers are always those of the latest build.
 *
 * What a build makes is usually thrown away once it has been compared, so a handler must find its element through
 * `event.currentTarget`. A node that has to be held is made outside the build, and is then placed as it is.
 * @template {Element} E
 * @param {E} element
 * @param {() => Child} build
 */
export function render(element, build) {
  const [outer, focused] = [building, document.activeElement];
  const plans = (building = new Map());
  let children;
  try {
    children = build();
  } finally {
    building = outer;
  }
  patchChildren(element, [children], plans);
  // A node loses the focus when it moves within its list.
  if (focused instanceof HTMLElement && document.activeElement === document.body && element.contains(focused))
    focused.focus({ preventScroll: true });
  return element;
}

/** @type {WeakMap<Element, Map<string, Node>>} the children that the last build gave an element, by place */
const builtChildren = new WeakMap();

/** @type {WeakMap<Node, Map<string, unknown>>} the attributes and state that the last build gave an element */
const builtStates = new WeakMap();

/**
 * A child's place is its index in the build, where one that is left out still counts, or else its `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 * @param {Plans} plans
 */
function patchChildren(parent, children, plans) {
  const before = builtChildren.get(parent);
  /** @type {Map<string, Node>} */
  const now = new Map();

  /** @type {(list: readonly Child[], path: string) => void} */
  const walk = (list, path) =>
    list.forEach((child, index) => {
      if (Array.isArray(child)) return walk(child, `${path}${index}.`);
      if (!isShown(child)) return;
      const key = child instanceof Element && child.getAttribute("data-key");
      const place = key && !now.has(`${path}#${key}`) ? `${path}#${key}` : `${path}${index}`;
      now.set(place, patched(before?.get(place), /** @type {Leaf} */ (child), plans));
    });

  walk(children, "");
  builtChildren.set(parent, now);
  // What the builds leave empty is for others to fill, as a form does with its refusal.
  if (now.size > 0 || before?.size !== 0) fill(parent, [...now.values()]);
}

/**
 * @param {Node | undefined} old what the last build had in this place
 * @param {Leaf} child
 * @param {Plans} plans
 * @returns {Node}
 */
function patched(old, child, plans) {
  if (!(child instanceof Node))
    return old instanceof Text && old.data === String(child) ? old : new Text(String(child));
  const plan = plans.get(child);
  if (!plan) return child;
  const fresh = /** @type {HTMLElement} */ (child);
  const live =
    old?.nodeName === fresh.nodeName && builtStates.has(old) ? /** @type {HTMLElement} */ (old) : fresh;
  patchState(live, fresh);
  listen(live, handlers.get(fresh));
  patchChildren(live, [...plan, ...fresh.childNodes], plans);
  return live;
}

/** What a player can change with no attribute to show it. */
const CONTROL_STATE = /** @type {Record<string, string[]>} */ ({
  INPUT: ["value", "checked"],
  TEXTAREA: ["value"],
  OPTION: ["selected"],
});

/**
 * Changes only what the build has changed, so what the player did to the element stands until then.
 * @param {any} live
 * @param {any} fresh
 */
function patchState(live, fresh) {
  const state = new Map();
  for (const name of fresh.getAttributeNames()) state.set(name, fresh.getAttribute(name));
  for (const name of CONTROL_STATE[fresh.tagName] ?? []) state.set(`.${name}`, fresh[name]);
  const before = builtStates.get(live) ?? state;
  builtStates.set(live, state);
  for (const name of before.keys()) if (!state.has(name)) live.removeAttribute(name);
  for (const [name, value] of state) {
    if (before.get(name) === value) continue;
    // The content security policy forbids the `style` attribute, but not this way to it.
    if (name === "style") live.style.cssText = value;
    else if (name[0] !== ".") live.setAttribute(name, value);
    else if (live[name.slice(1)] !== value) live[name.slice(1)] = value;
  }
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
