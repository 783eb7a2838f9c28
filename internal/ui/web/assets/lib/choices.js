// Keeps a drop-down list on what the person chose, whatever happens to its options.

/** Browsers forget the letters typed at a list after a second, which is too soon for one finger. */
const TYPING_MS = 4000;

/** @type {WeakMap<HTMLSelectElement, string>} What the person chose. */
const chosen = new WeakMap();
/** @type {WeakMap<HTMLSelectElement, string | undefined>} What the screen last marked as selected. */
const marked = new WeakMap();
/** @type {{list?: HTMLSelectElement, letters: string, time: number}} */
let typing = { letters: "", time: 0 };

/**
 * To run after a list is redrawn. The person's choice stands until the screen marks another.
 * If it is no longer offered the list goes blank, and its form can't be sent.
 * @param {HTMLSelectElement} list
 */
export function keepChoice(list) {
  const mark = [...list.options].find((option) => option.defaultSelected)?.value;
  const remarked = mark !== marked.get(list);
  marked.set(list, mark);
  if (remarked) chosen.delete(list);
  const value = remarked ? mark : chosen.get(list);
  if (value !== undefined && list.value !== value) list.value = value;
  list.setCustomValidity(chosen.has(list) && list.selectedIndex < 0 ? "What you chose is gone. Choose again." : "");
}

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  chosen.set(target, target.value);
  target.setCustomValidity("");
}, { capture: true });

addEventListener("keydown", (event) => {
  const { target: list, key, timeStamp: time } = event;
  if (key === "Shift") return;
  if (!(list instanceof HTMLSelectElement) || key.length > 1 || event.ctrlKey || event.metaKey || event.altKey) {
    typing = { letters: "", time };
    return;
  }
  const earlier = typing.list === list && time - typing.time < TYPING_MS ? typing.letters : "";
  const letters = earlier + key.toLowerCase();
  const option = earlier && [...list.options].find(({ label }) => label.toLowerCase().startsWith(letters));
  typing = { list, letters: option ? letters : key.toLowerCase(), time };
  if (!option) return;
  event.preventDefault();
  if (option.selected) return;
  option.selected = true;
  for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
}, { capture: true });
