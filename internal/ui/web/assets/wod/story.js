// The story log, the state of the world, and the clock.

import { LineMaxLength, NotesMaxLength, WodAdvanceTimeInputHoursMax, WodAdvanceTimeInputHoursMin, WodStoryInputQueryMaxLength } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { button, checkbox, field, form, panel, select } from "../lib/widgets.js";
import { ago } from "../lib/words.js";
import { more, numberField, textField } from "./controls.js";
import { aftermath } from "./scenes.js";
import { clockLabel, options, tell } from "./words.js";

/** @import { JournalEntry, ScreenResource } from "gen/wodapi" */
/** @import { Children } from "../lib/dom.js" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Chronicle } from "./chronicle.js" */

/**
 * @param {JournalEntry[]} entries Newest first.
 * @param {(entry: JournalEntry) => Children} [actions]
 */
export function storyLog(entries, actions) {
  return h("ol.lines.story", null, entries.map((entry) => h("li", { key: entry.entry_id },
    h("div", null, h("p.muted.small", null, [entry.chapter, entry.scene, ago(entry.timestamp)].filter(Boolean).join(" · ")), h("p.notes", null, entry.summary)),
    actions?.(entry))));
}

/**
 * @param {Chronicle} chronicle
 * @param {ScreenResource} view
 */
export function story(chronicle, { chronicle: name, story: latest, world }) {
  const { found } = chronicle;
  const [summary, location, notes] = ["summary", "location", "notes"].map((part) => new Draft(name, part));
  const written = () => {
    summary.text = null;
    chronicle.show({ found: undefined });
  };
  const saved = () => {
    location.text = notes.text = null;
    tell("Saved.");
  };
  const unsaved = (location.text ?? notes.text) !== null;
  /** @param {JournalEntry} entry */
  const share = ({ entry_id, shared }) => button(shared ? "Shared" : "Share",
    () => chronicle.act("wod_share", { entry_id, shared: !shared }, ({ entry }) =>
      chronicle.show({ found: found && { ...found, entries: found.entries.map((one) => (one.entry_id === entry_id ? entry : one)) } })),
    { "aria-pressed": Boolean(shared) });
  /** @type {(query: string, cursor?: number, earlier?: JournalEntry[]) => unknown} */
  const search = (query, cursor, earlier = []) => chronicle.act("wod_story", { kind: "story", query, cursor },
    ({ entries, next_cursor }) => chronicle.show({ found: { query, next_cursor, entries: [...earlier, ...entries] } }));
  return panel("Story",
    form({ class: "stack new-entry", key: chronicle.timesDone("save_story_progress") },
      (fields) => chronicle.act("save_story_progress", { summary: fields.text("summary"), shared: fields.has("shared") }, written),
      h("textarea", { name: "summary", required: true, rows: 2, maxlength: NotesMaxLength, placeholder: "What happened", "aria-label": "What happened", ...summary.props() }),
      h("div.row.spread", null, checkbox("shared", "Players may read it"), h("button.button", null, "Write it down"))),
    storyLog(found?.entries ?? latest, share),
    found && h("div.row", null,
      found.entries.length === 0 && h("p.muted", null, "No entry has those words."),
      found.next_cursor && button("Earlier", () => search(found.query, found.next_cursor, found.entries)),
      button("Back to the latest", () => chronicle.show({ found: undefined }), { class: "quiet" })),
    h("div", null,
      more("Search, or read further back", form({ class: "row fields" }, (fields) => search(fields.text("query")),
        textField("Words", "query", WodStoryInputQueryMaxLength, { type: "search" }), h("button.button", null, "Search"))),
      more(`Where things stand, for your eyes only${unsaved ? " · not saved yet" : ""}`, form({ class: "stack world" },
        (fields) => chronicle.act("save_world_state", { location: fields.text("location"), notes: fields.text("notes"), merge: true }, saved),
        textField("Location", "location", LineMaxLength, location.props(world.location)),
        field("Notes", h("textarea", { name: "notes", rows: 4, maxlength: NotesMaxLength, ...notes.props(world.notes) })),
        h("button.button", null, "Save")))));
}

/**
 * @param {Chronicle} chronicle
 * @param {ScreenResource} view
 */
export function time(chronicle, { clock, version }) {
  /** @param {Fields} fields */
  const submit = (fields) => chronicle.act("wod_advance_time", {
    ...(fields.has("dusk") ? { until: "dusk" } : { [fields.text("unit")]: fields.number("length") }),
    spend_blood: fields.has("heal"), fed: fields.has("fed"), expected_version: version,
  }, (passed) => tell(`It is now ${clockLabel(passed.clock).toLowerCase()}.`, ...aftermath(passed.expired, passed.sheets)));
  return panel(`Time · ${clockLabel(clock)}`, form({ class: "row fields time" }, submit,
    numberField("Let pass", "length", { min: WodAdvanceTimeInputHoursMin, max: WodAdvanceTimeInputHoursMax, value: 1 }),
    field("Unit", select("unit", options(["minutes", "hours", "days"]), "hours")),
    checkbox("heal", "Vampires heal asleep, for blood"), checkbox("fed", "They feed offstage"),
    h("div.row", null, h("button.button", null, "Pass"), h("button.button", { name: "dusk" }, "To the next night"))));
}
