// The editor's fields of text and choices. Each is saved as it is left.

import { CreateCharacterInputGenerationMax, CreateCharacterInputGenerationMin, LineMaxLength, NameMaxLength, NotesMaxLength, RollSoakInputArmorMax, RollSoakInputArmorMin } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { Draft } from "../lib/draft.js";
import { field, select } from "../lib/widgets.js";
import { numberField, textField } from "./controls.js";
import { options } from "./words.js";

/** @import { BlankSheet, Sheet } from "gen/wodapi" */
/** @import { Chronicle } from "./chronicle.js" */

const generations = { min: CreateCharacterInputGenerationMin, max: CreateCharacterInputGenerationMax };

/**
 * @param {Chronicle} chronicle
 * @param {Sheet} sheet
 * @param {BlankSheet} blank
 */
export function detailFields(chronicle, sheet, blank) {
  /** @type {(name: string, saved: string | number | undefined) => ReturnType<typeof savedField>} */
  const saving = (name, saved) => savedField(chronicle, sheet, name, String(saved ?? ""));
  /** @type {(label: string, name: string, choices: [string, string][], saved: string) => ReturnType<typeof field>} */
  const list = (label, name, choices, saved) => {
    const { value, ...props } = saving(name, saved);
    return field(label, select(name, choices, value, props));
  };
  const condition = ["Torpor", "Dead"].includes(sheet.status) ? sheet.status.toLowerCase() : "alive";
  return h("div.details", null,
    textField("Name", "name", NameMaxLength, { ...saving("name", sheet.name), required: true }),
    blank.details.map(({ name, choices }) => {
      const saved = String(sheet[/** @type {keyof Sheet} */ (name)] ?? "");
      if (choices) return list(name, name, [["", "—"], ...options(choices)], saved);
      if (name === "notes") return field(sheet.character_id ? "Notes, which the player can read" : "Notes", h("textarea", { name, rows: 3, maxlength: NotesMaxLength, ...saving(name, saved) }));
      return textField(name, name, LineMaxLength, { ...saving(name, saved), placeholder: { merits: "Iron Will (3)", flaws: "Hunted (4)" }[name] });
    }),
    sheet.generation && numberField("Generation", "generation", { ...generations, ...saving("generation", sheet.generation) }),
    sheet.ghoul && numberField("Domitor’s generation", "domitor_generation", { ...generations, ...saving("domitor_generation", sheet.domitor_generation ?? 13) }),
    sheet.npc_id && numberField("Armor", "armor", { min: RollSoakInputArmorMin, max: RollSoakInputArmorMax, ...saving("armor", sheet.armor ?? 0) }),
    list("Condition", "condition", options(["alive", "torpor", "dead"]), condition));
}

/**
 * The props of a field that shows what was typed until it is saved. What a reload
 * interrupted is saved once the field is back.
 * @param {Chronicle} chronicle
 * @param {Sheet} sheet
 * @param {string} name
 * @param {string} saved
 */
function savedField(chronicle, { uri, character_id, npc_id }, name, saved) {
  const draft = new Draft(uri, name);
  const send = async () => {
    const { text } = draft;
    if (text === null) return;
    const settle = () => draft.text === text && (draft.text = null);
    try {
      await chronicle.updateSheet({ character_id, npc_id }, { [name]: text });
      await chronicle.refresh();
      settle();
    } finally {
      if (name !== "notes") settle(); // a refused value gives way to the saved one, but notes are too long to lose
    }
  };
  /** @param {HTMLElement} element */
  const save = (element) => {
    const input = /** @type {HTMLInputElement} */ (element);
    draft.text = input.value;
    if (input.reportValidity()) chronicle.gather(name, 1, send);
  };
  const { value, on } = draft.props(saved);
  return {
    value,
    on: { ...on, change: (/** @type {Event} */ { target }) => save(/** @type {HTMLElement} */ (target)) },
    mounted: (/** @type {HTMLElement} */ element) => void (draft.text !== null && save(element)),
  };
}
