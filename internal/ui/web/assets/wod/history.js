// Undo, redo, and the list of changes from which one can be taken back alone.

import { classes, h } from "../lib/dom.js";
import { button, guarded } from "../lib/widgets.js";
import { ago } from "../lib/words.js";
import { tell } from "./words.js";

/** @import { Change, ScreenResource } from "gen/wodapi" */
/** @import { Chronicle } from "./chronicle.js" */

/** @param {Change} change */
function title({ summary, by_player }) {
  return by_player ? `${summary}, by the player` : summary;
}

/**
 * Names the change by its version, so that one which came meanwhile is never the one to go.
 * @param {Chronicle} chronicle
 * @param {"undo" | "redo"} action
 * @param {Change} change
 */
function revise(chronicle, action, change) {
  return chronicle.act("wod_history", { action, change: change.version }, () => tell(`${action === "undo" ? "Undone" : "Redone"}: ${title(change)}.`));
}

/**
 * Each shows its change before it acts.
 * @param {Chronicle} chronicle
 * @param {ScreenResource} view
 */
export function undoAndRedo(chronicle, { undoable, redoable }) {
  /** @type {(verb: string, change: Change, ...remarks: string[]) => string} */
  const question = (verb, change, ...remarks) => [`${verb} “${title(change)}”? It did this:`, ...(change.effects ?? []), ...remarks].join("\n");
  return h("div.row.revisions", null,
    undoable
      ? guarded("Undo", question("Take back", undoable, "Rolls stay, and one that changed no sheet has nothing to undo."), "Take it back", () => revise(chronicle, "undo", undoable))
      : button("Undo", () => {}, { class: "quiet", whyNot: "There is nothing to undo." }),
    redoable && guarded("Redo", question("Bring back", redoable), "Bring it back", () => revise(chronicle, "redo", redoable)));
}

/** @param {Chronicle} chronicle */
export function changeList(chronicle) {
  /** @param {Event} event */
  const toggle = ({ target }) => chronicle.listChanges(/** @type {HTMLDetailsElement} */ (target).open);
  return h("section.panel.history", { "aria-label": "History" }, h("details.more", { on: { toggle } },
    h("summary", null, "History, to undo one change alone"),
    chronicle.changes?.length === 0 && h("p.muted", null, "Nothing has changed yet."),
    h("ol.lines", { tabindex: 0, "aria-label": "Changes, newest first" }, chronicle.changes?.map((change) => changeLine(chronicle, change))),
    chronicle.hasEarlierChanges && button("Earlier", () => chronicle.listChanges(true, true), { class: "quiet" })));
}

/**
 * @param {Chronicle} chronicle
 * @param {Change} change
 */
function changeLine(chronicle, change) {
  const { version, effects = [], timestamp, undone, can_undo, tool } = change;
  const stands = !undone && tool !== "wod_history";
  return h("li", { key: version, class: classes({ undone }) },
    h("div", null,
      h("strong", null, title(change)),
      effects.map((effect) => h("p.small", null, effect)),
      h("p.muted.small", null, ago(timestamp), undone && " · undone")),
    stands && button("Undo", () => revise(chronicle, "undo", change),
      { "aria-label": `Undo ${title(change)}`, whyNot: !can_undo && "A later change builds on this one. Undo the later one first." }));
}
