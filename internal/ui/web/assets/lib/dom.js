// Screens describe what should be shown, and render changes the document to
// match, so that focus and half-typed text survive an update. Text only ever
// becomes text nodes: nothing here parses markup.

import { keepChoice } from "./choices.js";
import { keepFocus } from "./focus.js";

/**
 * Attributes by name, and: `key` (an element follows it among its siblings, and a
 * different one makes a new element), `vars` (CSS custom properties), `on` (event
 * listeners) and `mounted`. An option's key is its value.
 * @typedef {object} SpecialProps
 * @property {string | number} [key]
 * @property {Record<string, string | number>} [vars]
 * @property {Listeners} [on]
 * @property {(element: HTMLElement) => void} [mounted] Runs once the element is in the document.
 *
 * @typedef {{[Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void}} Listeners
 * @typedef {SpecialProps & Record<string, unknown>} Props
 * @typedef {{tag: string, props: Props, children: (View | string)[]}} View
 * @typedef {View | string | number | false | null | undefined} Child
 * @typedef {Child | Children[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const special = new Set(["key", "vars", "on", "mounted"]);

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * Describes an element. A child that is false or absent still holds its place.
 * @param {string} selector A tag and classes, as in "button.primary".
 * @param {Props | null} [props]
 * @param {...Children} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props?.class].filter(Boolean).join(" ");
  const key = tag === "option" ? String(props?.value) : undefined;
  return { tag, props: { key, ...props, class: names || undefined }, children: flatten(children) };
}

/**
 * Returns the names whose condition holds, for a class attribute.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions).filter((name) => conditions[name]).join(" ");
}

/**
 * @param {Element} parent
 * @param {Children} content
 */
export function render(parent, content) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  const restoreFocus = keepFocus();
  patchChildren(parent, flatten(content), afterwards);
  for (const run of afterwards) run();
  restoreFocus();
}

/**
 * @param {Children} content
 * @returns {(View | string)[]}
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  return [typeof content === "number" ? String(content) : content || ""];
}

/**
 * @param {Element} parent
 * @param {(View | string)[]} children
 * @param {(() => void)[]} afterwards
 */
function patchChildren(parent, children, afterwards) {
  const olds = [...parent.childNodes];
  const heirs = inherit(olds, children);
  const kept = new Set(heirs);
  for (const old of olds) if (!kept.has(old)) old.remove();
  let next = parent.firstChild;
  children.forEach((child, i) => {
    const node = typeof child === "string" ? patchText(heirs[i], child) : patchElement(parent, heirs[i], child, afterwards);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/**
 * Finds the node that each child takes over: the one in its place or, failing that, the one with its key.
 * @param {ChildNode[]} olds
 * @param {(View | string)[]} children
 * @returns {(ChildNode | undefined)[]}
 */
function inherit(olds, children) {
  /** @type {(old: ChildNode, child: View | string | undefined) => boolean} */
  const fits = (old, child) => {
    if (typeof child !== "object") return child !== undefined && old instanceof Text;
    const before = shown.get(old);
    return before?.tag === child.tag && before.props.key === child.props.key;
  };
  const displaced = olds.filter((old, i) => !fits(old, children[i]));
  return children.map((child, i) => {
    if (olds[i] && fits(olds[i], child)) return olds[i];
    if (typeof child === "string" || child.props.key === undefined) return undefined;
    const at = displaced.findIndex((old) => fits(old, child));
    return at < 0 ? undefined : displaced.splice(at, 1)[0];
  });
}

/**
 * @param {Node | undefined} old
 * @param {string} text
 */
function patchText(old, text) {
  if (!(old instanceof Text)) return new Text(text);
  if (old.data !== text) old.data = text;
  return old;
}

/**
 * @param {Element} parent
 * @param {Node | undefined} old
 * @param {View} view
 * @param {(() => void)[]} afterwards
 */
function patchElement(parent, old, view, afterwards) {
  const element = /** @type {HTMLElement} */ (old ?? create(parent, view.tag));
  const was = shown.get(element)?.props ?? {};
  shown.set(element, view);

  for (const name of Object.keys({ ...was, ...view.props })) {
    const value = view.props[name];
    if (special.has(name) || value === was[name]) continue;
    const spelled = name.startsWith("aria-");
    if (value === undefined || (value === false && !spelled)) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !spelled ? "" : String(value));
    showInField(element, name, value);
  }
  for (const name of Object.keys({ ...was.vars, ...view.props.vars })) {
    element.style.setProperty(`--${name}`, String(view.props.vars?.[name] ?? ""));
  }
  for (const name of Object.keys(view.props.on ?? {})) element.addEventListener(name, dispatch);
  patchChildren(element, view.children, afterwards);
  if (element instanceof HTMLSelectElement) keepChoice(element);
  if (!old) afterwards.push(() => view.props.mounted?.(element));
  return element;
}

/**
 * A field that a person has touched no longer shows its attributes, so a changed one is set as a property too.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function showInField(element, name, value) {
  if (name === "checked" && element instanceof HTMLInputElement) element.checked = Boolean(value);
  if (name !== "value" || !(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return;
  const text = String(value ?? "");
  if (element.value !== text) element.value = text;
}

/**
 * @param {Element} parent
 * @param {string} tag
 */
function create(parent, tag) {
  return tag === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * Hands an event to the listener of the element's latest view.
 * @this {Element}
 * @param {Event} event
 */
function dispatch(event) {
  const listeners = /** @type {Record<string, EventListener | undefined> | undefined} */ (shown.get(this)?.props.on);
  listeners?.[event.type]?.(event);
}
