// The controls that every game shares.

import { h } from "./dom.js";
import { bringIntoView } from "./focus.js";
import { icon } from "./icons.js";
import { complain } from "./messages.js";

/** @import { Children, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Children} label
 * @param {() => unknown} click
 * @param {Props & {whyNot?: string | false}} [props] With whyNot the button looks disabled, keeps its place and the focus, and answers a click with that reason.
 */
export function button(label, click, { whyNot, ...props } = {}) {
  return h("button.button", { type: "button", "aria-disabled": whyNot ? true : undefined, ...props, on: { click: whyNot ? () => complain(whyNot) : click } }, label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} click
 * @param {Props} [props]
 */
export function iconButton(name, label, click, props) {
  return h("button.button.quiet.square", { type: "button", "aria-label": label, title: label, ...props, on: { click } }, icon(name));
}

/**
 * A button for what can't be undone: it opens a question, and acts on the answer.
 * @param {Children} label
 * @param {string} question
 * @param {string} answer
 * @param {() => unknown} act
 */
export function guarded(label, question, answer, act) {
  /** @param {Event} event */
  const close = (event) => /** @type {Element} */ (event.target).closest("details")?.removeAttribute("open");
  /** @param {Event} event */
  const click = (event) => {
    close(event);
    act();
  };
  /** @param {Event} event */
  const toggle = ({ target }) => target instanceof HTMLDetailsElement && target.open && bringIntoView(target);
  return h("details.guarded", { key: question, on: { toggle } },
    h("summary.button.quiet", null, label),
    h("div.question", null,
      h("p", null, question),
      h("button.button.quiet", { type: "button", on: { click: close } }, "Cancel"),
      h("button.button.danger", { type: "button", on: { click } }, answer)));
}

/**
 * A form that never leaves the page. A frame's sandbox may forbid submitting,
 * so this listens to the click, which Enter in a field causes too.
 * @param {Props} props
 * @param {(fields: Fields) => unknown} submit
 * @param {...Children} children
 */
export function form(props, submit, ...children) {
  /** @param {MouseEvent} event */
  const click = (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button");
    if (pressed?.type !== "submit" || !pressed.form) return;
    event.preventDefault();
    if (pressed.form.reportValidity()) submit(new Fields(new FormData(pressed.form, pressed)));
  };
  return h("form", { ...props, on: { ...props.on, click } }, children);
}

/** What a person filled in. */
export class Fields {
  #data;

  /** @param {FormData} data */
  constructor(data) {
    this.#data = data;
  }

  /**
   * The caller names the type where the field is a choice among an enum's values.
   * @template {string} [Value=string]
   * @param {string} name
   * @returns {Value}
   */
  text(name) {
    return /** @type {Value} */ (String(this.#data.get(name) ?? "").trim());
  }

  /**
   * @template {string} [Value=string]
   * @param {string} name
   * @returns {Value | undefined} Nothing if the field is blank.
   */
  optional(name) {
    return /** @type {Value} */ (this.text(name)) || undefined;
  }

  /** @param {string} name */
  number(name) {
    return Number(this.text(name));
  }

  /**
   * Every value of that name that is not blank.
   * @template {string} [Value=string]
   * @param {string} name
   * @returns {Value[]}
   */
  all(name) {
    return /** @type {Value[]} */ (this.#data.getAll(name).filter(Boolean));
  }

  /** @param {string} name */
  has(name) {
    return this.#data.has(name);
  }
}

/**
 * @param {string} label
 * @param {Children} control
 */
export function field(label, control) {
  return h("label.field", null, h("span.label", null, label), control);
}

/**
 * @param {string} name
 * @param {Children} label
 * @param {Props} [props]
 */
export function checkbox(name, label, props) {
  return h("label.check", null, h("input", { type: "checkbox", name, ...props }), h("span", null, label));
}

/**
 * @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string} [initial]
 * @param {Props} [props]
 */
export function select(name, options, initial, props) {
  return h("select", { name, ...props }, options.map(([value, label]) => h("option", { value, selected: value === initial }, label)));
}

/**
 * The whole numbers of a range, as the options of a select.
 * @param {number} least
 * @param {number} most
 * @param {Record<number, string>} [remarks] What to add to some of their labels.
 * @returns {[value: string, label: string][]}
 */
export function numbers(least, most, remarks = {}) {
  return Array.from({ length: most - least + 1 }, (_, i) => least + i).map((n) => [`${n}`, n in remarks ? `${n} (${remarks[n]})` : `${n}`]);
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {[value: string, label: Children][]} options
 * @param {string} [initial]
 */
export function choice(legend, name, options, initial = options[0][0]) {
  return h("fieldset.field", null,
    h("legend.label", null, legend),
    h("div.segments", null, options.map(([value, label]) =>
      h("label", { key: value }, h("input", { type: "radio", name, value, checked: value === initial }), h("span", null, label)))));
}

/**
 * @param {Children} title
 * @param {...Children} children
 */
export function panel(title, ...children) {
  return h("section.panel", null, h("h2.label", null, title), children);
}

/**
 * A list that grows at its end, and shows the end unless it was scrolled away.
 * @param {string} label
 * @param {Children} list
 */
export function log(label, list) {
  return h("div.log", { role: "log", tabindex: 0, "aria-label": label }, list);
}

/**
 * Steps through a game.
 * @param {{first: number, last: number, at: number, label: string}} range
 * @param {(at: number) => void} go
 */
export function stepper({ first, last, at, label }, go) {
  /** @type {(name: IconName, title: string, to: number) => Children} */
  const step = (name, title, to) => {
    const possible = to >= first && to <= last && to !== at;
    return iconButton(name, title, () => possible && go(to), { "aria-disabled": !possible });
  };
  return h("div.stepper", { role: "group", "aria-label": "Step through the game" },
    step("first", "To the start", first),
    step("back", "Step back", at - 1),
    h("output", null, label),
    step("forward", "Step forward", at + 1),
    step("last", "To the latest", last));
}

/**
 * Stands in for a game's status while an earlier moment is shown.
 * @param {Children} moment What happened then.
 * @param {string} wayBack
 * @param {() => void} back
 */
export function lookingBack(moment, wayBack, back) {
  return h("div.status.past", { key: "past" },
    h("div", { "aria-live": "polite" }, h("h1", null, "Looking back"), moment),
    button(wayBack, back, { "data-action": "back" }));
}

/**
 * A link to pass on. Browsers have no clipboard API on plain HTTP, so the
 * button also selects the text.
 * @param {string} label
 * @param {string} url
 */
export function shareLink(label, url) {
  /** @param {Event} event */
  const click = async (event) => {
    const pressed = /** @type {HTMLElement} */ (event.currentTarget);
    pressed.parentElement?.querySelector("input")?.select();
    const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
    if (copied || document.execCommand("copy")) pressed.dataset.done = "";
  };
  return h("div.share", null,
    h("input", { readonly: true, value: url, "aria-label": label }),
    h("button.button", { type: "button", on: { click } }, icon("link"), icon("check"), "Copy"));
}

/**
 * Lets the arrow keys move among the buttons of a grid.
 * @param {number} columns
 * @returns {(event: KeyboardEvent) => void}
 */
export function arrowKeys(columns) {
  /** @type {Record<string, number | undefined>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  return (event) => {
    const step = steps[event.key];
    if (!step) return;
    const cells = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
    cells[cells.findIndex((cell) => cell === event.target) + step]?.focus();
    event.preventDefault();
  };
}

/**
 * In a frame, a button that asks the chat's model to go on: a model does not
 * wake by itself when a person moves.
 * @param {Stage} stage
 * @param {() => void} done
 */
export function handOver(stage, done) {
  const say = stage.venue.chat?.say;
  return say && button([icon("model"), "Tell the chat that I have moved"], () => stage.attempt(() => say("I have made my move on the board. Please go on.").then(done)));
}
