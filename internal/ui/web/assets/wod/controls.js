// The small parts that a chronicle's panels are made of.

import { classes, h } from "../lib/dom.js";
import { checkbox, field } from "../lib/widgets.js";

/** @import { Children, Props } from "../lib/dom.js" */
/** @import { Desk } from "./desk.js" */

/**
 * @param {string} title
 * @param {Children} items
 * @param {boolean} [wide]
 */
export function group(title, items, wide) {
  return h("section.group", { class: classes({ wide }) }, h("h3.label", null, title), h("ul", null, items));
}

/**
 * @param {"dot" | "box"} shape
 * @param {number} filled
 * @param {number} outOf Grows to hold a higher rating.
 */
export function pips(shape, filled, outOf) {
  return h(`span.pips.${shape}`, { role: "img", "aria-label": String(filled) },
    Array.from({ length: Math.max(filled, outOf) }, (_, i) => h("i", { class: classes({ filled: i < filled }) })));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {{min: number, max: number, value?: number | string} & Props} props Without a value it may stay blank.
 */
export function numberField(label, name, props) {
  return field(label, h("input", { name, type: "number", inputmode: props.min < 0 ? undefined : "numeric", required: props.value !== undefined, ...props }));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number} maxlength
 * @param {Props} [props]
 */
export function textField(label, name, maxlength, props) {
  return field(label, h("input", { name, maxlength, autocomplete: "off", ...props }));
}

/**
 * A part of a panel that is closed until it is wanted.
 * @param {string} summary
 * @param {...Children} children
 */
export function more(summary, ...children) {
  return h("details.more", null, h("summary", null, summary), children);
}

/**
 * The one switch for secret rolls, as each form that rolls shows it.
 * @param {Desk} desk
 */
export function secretBox(desk) {
  /** @param {Event} event */
  const change = ({ target }) => void (desk.secret = /** @type {HTMLInputElement} */ (target).checked);
  return checkbox("secret", desk.storyteller ? "Secret" : "Hide from other players", { checked: desk.secret, on: { change } });
}
