// What the page tells the person beside the game: one problem, and a few
// notices. They lie over the foot of the window, so they move no control,
// or over its head if they would cover the control in use or one marked data-uncovered.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { lastControl } from "./taps.js";

const MOST_NOTICES = 2;
/** A notice this young belongs to the action that is opening the next screen. */
const CARRIED_MS = 1500;

let problem = "";
/** @type {{text: string, since: number}[]} */
let notices = [];
let changed = () => {};
let raised = false;

/**
 * Hands the messages over to a new screen.
 * @param {() => void} redraw
 */
export function adoptMessages(redraw) {
  changed = redraw;
  problem = "";
  notices = notices.filter(({ since }) => performance.now() - since < CARRIED_MS);
}

/**
 * Says why something did not happen.
 * @param {string} text "" to say nothing any more.
 */
export function complain(text) {
  problem = text;
  changed();
}

/**
 * Says something that is no failure. It stays until the person dismisses it or acts.
 * @param {string} text
 */
export function notify(text) {
  notices = [...notices.filter((notice) => notice.text !== text), { text, since: performance.now() }].slice(-MOST_NOTICES);
  changed();
}

/** @param {string} text A notice that no longer holds. */
export function retract(text) {
  notices = notices.filter((notice) => notice.text !== text);
  changed();
}

export function clearMessages() {
  notices = [];
  complain("");
}

/** @param {HTMLElement} message */
function keepClear(message) {
  const box = message.getBoundingClientRect();
  const covers = [lastControl(), ...document.querySelectorAll("[data-uncovered]")].some((control) => {
    const other = control?.getBoundingClientRect();
    return other && other.top < box.bottom && other.bottom > box.top && other.left < box.right && other.right > box.left;
  });
  if (raised || !covers) return;
  raised = true;
  changed();
}

/** @param {string} [standing] What holds for as long as it is passed, such as a lost connection. */
export function messagesView(standing) {
  /** @type {(kind: string, text: string, dismiss: () => void) => import("./dom.js").View} */
  const message = (kind, text, dismiss) => h(`div.message.${kind}`, { key: text, mounted: keepClear },
    h("p", { tabindex: 0 }, text),
    h("button.button.quiet.square", { type: "button", "aria-label": "Dismiss", on: { click: dismiss } }, icon("close")));
  if (!problem && notices.length === 0) raised = false;
  return h("div.messages", { class: raised && "raised" },
    h("div", { role: "status" },
      standing && h("div.message.standing", null, h("p", null, standing)),
      notices.map((notice) => message("notice", notice.text, () => retract(notice.text)))),
    h("div", { role: "alert" }, problem && message("problem", problem, () => complain(""))));
}
