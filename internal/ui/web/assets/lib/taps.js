// Makes a double tap count once. A version cannot do that alone: the server
// answers between the two taps, and the second then meets the next turn's button.

/** Systems take two taps for one gesture up to about this far apart. */
const DOUBLE_TAP_MS = 400;
/** Whoever has kept on tapping for this long has seen the new screen, and means it. */
const INSISTING_MS = 1200;
const FINGER_PIXELS = 24;
const CONTROLS = "button, a, summary, label, input, select, textarea";

/**
 * @typedef {object} Tap
 * @property {HTMLElement} control
 * @property {string} label What the control said.
 * @property {number} began
 * @property {number} time Of its last echo, if it has had any.
 * @property {{x: number, y: number}} [point] Absent for the keyboard.
 * @property {boolean} [spent] It began an action that must not be repeated by accident.
 */

/** @type {Tap | undefined} */
let latest;
/** @type {Event | undefined} */
let latestEvent;

/** The tap whose listeners are running, if any. */
export function currentTap() {
  return latestEvent?.eventPhase ? latest : undefined;
}

/** The control that the person used last. */
export function lastControl() {
  return latest?.control;
}

/**
 * Whether a click is the second half of the tap before it, and would act again
 * or reach a control that the person has had no time to see.
 * @param {Tap} first
 * @param {MouseEvent} click
 */
function isEcho({ control, label, began, time, point, spent }, click) {
  if (click.timeStamp - time > DOUBLE_TAP_MS || click.timeStamp - began > INSISTING_MS) return false;
  if (Boolean(point) !== (click.detail > 0)) return false;
  if (point && Math.hypot(click.clientX - point.x, click.clientY - point.y) > FINGER_PIXELS) return false;
  const there = point ? document.elementFromPoint(point.x, point.y) : document.activeElement;
  const replaced = !control.contains(there) || control.textContent !== label;
  return spent || replaced || control.matches(".guarded > summary");
}

addEventListener("click", (click) => {
  const control = click.target instanceof Element ? click.target.closest(CONTROLS) : null;
  // A label passes its click on to its field, and a script's click is nobody's tap.
  if (!click.isTrusted || (latest?.control instanceof HTMLLabelElement && latest.control.control === control)) return;
  if (latest && isEcho(latest, click)) {
    latest.time = click.timeStamp;
    click.preventDefault();
    click.stopPropagation();
    return;
  }
  const point = click.detail > 0 ? { x: click.clientX, y: click.clientY } : undefined;
  latest = control instanceof HTMLElement ? { control, label: control.textContent ?? "", began: click.timeStamp, time: click.timeStamp, point } : undefined;
  latestEvent = click;
}, { capture: true });

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") latest = undefined;
  // A key that is held down presses a button once.
  else if (event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
}, { capture: true });
