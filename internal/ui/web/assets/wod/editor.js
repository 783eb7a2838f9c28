// A sheet being made or changed: click dots, and watch the budget.

import { NameMaxLength } from "../constants/wod.js";
import { classes, h } from "../lib/dom.js";
import { button, form, guarded, numbers, select } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { group } from "./controls.js";
import { detailFields } from "./details.js";
import { attributeGroups, coreRatings, sheetHeading } from "./sheet.js";
import { tell, traitLabel } from "./words.js";

/** @import { BlankSheet, CreationCheck, Sheet, TraitGroup } from "gen/wodapi" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Chronicle } from "./chronicle.js" */
/** @import { ratedGroups } from "./sheet.js" */

/** A group with more standard traits than this shows only those on the sheet. */
const LONGEST_LIST = 19;
const HIGHEST_GIFT = 6;

/**
 * @param {Chronicle} chronicle
 * @param {Sheet} sheet
 * @param {CreationCheck} [check]
 */
export function sheetEditor(chronicle, sheet, check) {
  const blank = chronicle.blanks?.lines.find(({ game_line }) => game_line === sheet.game_line);
  return blank && h("article.panel.sheet.editor", { class: sheet.game_line },
    sheetHeading(sheet, button("Done", () => chronicle.edit(false), { class: "primary" })),
    detailFields(chronicle, sheet, blank),
    h("div.groups", null, Object.entries(attributeGroups).map(([title, names]) => group(title, names.map((name) => dots(chronicle, "attributes", name, sheet.attributes[name]))))),
    h("div.groups", null, blank.groups.map((traits) => traitGroup(chronicle, sheet, traits, blank))),
    h("div.groups.broad", null, group("Ratings", [
      coreRatings.map((name) => sheet[name] !== undefined && dots(chronicle, "core", name, sheet[name], 10)),
      sheet.rank !== undefined && dots(chronicle, "core", "rank", sheet.rank),
    ])),
    h("div.row", null, leave(chronicle, sheet)),
    check && budget(check));
}

/**
 * A rating to set by clicking a dot, or by the arrow keys. Clicking the last filled dot empties it.
 * @param {Chronicle} chronicle
 * @param {string} part
 * @param {string} trait
 * @param {number} stored
 * @param {number} [usual] The dots to show, unless an elder may have more.
 */
function dots(chronicle, part, trait, stored, usual = 5) {
  const rating = chronicle.rating(part, trait, stored);
  const elder = ["attributes", "abilities", "disciplines"].includes(part) ? 13 - (chronicle.sheet?.generation ?? 13) : 0;
  const most = Math.max(usual, rating, elder);
  /** @param {number} to */
  const set = (to) => to >= 0 && to <= most && chronicle.setRating(part, trait, to);
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    set(rating + step);
  };
  return h("li.trait", { key: trait }, h("span", null, traitLabel(trait)),
    h("span.dots", { role: "slider", tabindex: 0, "data-dots": trait, "aria-label": traitLabel(trait), "aria-valuemin": 0, "aria-valuemax": most, "aria-valuenow": rating, on: { keydown } },
      Array.from({ length: most }, (_, i) => h("i", { class: classes({ filled: i < rating }), on: { click: () => set(i + 1 === rating ? i : i + 1) } }))));
}

/**
 * @param {Chronicle} chronicle
 * @param {Sheet} sheet
 * @param {TraitGroup} traits
 * @param {BlankSheet} blank
 */
function traitGroup(chronicle, sheet, { name: part, heading, traits, open }, blank) {
  const held = sheet[/** @type {typeof ratedGroups[number]} */ (part)] ?? {};
  const columns = blank.groups.filter((other) => other.name === part);
  const last = columns.at(-1)?.heading === heading;
  const own = Object.keys(held).filter((name) => last && !columns.some((column) => column.traits.includes(name)));
  const standard = traits.length > LONGEST_LIST ? traits.filter((name) => name in held) : traits;
  const ofPath = part === "virtues" && sheet.path ? ["conviction", "instinct"] : [];
  const list = `traits-${heading}`;
  return group(heading, [
    [...new Set([...standard, ...ofPath, ...own])].map((name) => dots(chronicle, part, name, held[name] ?? 0)),
    open && last && h("li", null, form({ class: "add-trait", key: Object.keys(held).length }, (fields) => addTrait(chronicle, part, fields),
      h("input", { name: "trait", list, required: true, maxlength: NameMaxLength, autocomplete: "off", placeholder: "Another…", "aria-label": `Add to ${part}` }),
      h("datalist", { id: list }, traits.filter((name) => !standard.includes(name)).map((name) => h("option", { value: traitLabel(name) }))),
      part === "gifts" && select("level", [["", "Usual"], ...numbers(1, HIGHEST_GIFT)], "", { "aria-label": "Level of the Gift" }),
      h("button.button", null, "Add"))),
  ]);
}

/**
 * Given a name alone, the server knows a Gift's level, and leaves a trait that the sheet has.
 * @param {Chronicle} chronicle
 * @param {string} part
 * @param {Fields} fields
 */
function addTrait(chronicle, part, fields) {
  const name = fields.text("trait");
  const level = fields.number("level");
  return chronicle.update({ [part]: level ? { [name]: level } : [name] }, ({ changes }) => tell(!changes?.length && `${name} is on the sheet already.`));
}

/** @param {CreationCheck} check */
function budget({ by_the_book, freebies, freebies_spent, problems, unspent }) {
  return h("aside.note.budget", { role: "status", class: classes({ met: by_the_book }) },
    h("strong", null, by_the_book ? "By the book." : `Freebie points: ${freebies_spent} of ${freebies}.`),
    problems.length > 0 && ` ${sentence(problems.join("; "))}.`,
    unspent.length > 0 && ` Still to place: ${unspent.join(", ")}.`);
}

/**
 * @param {Chronicle} chronicle
 * @param {Sheet} sheet
 */
function leave(chronicle, { character_id, npc_id = 0, name, retired }) {
  if (character_id) return button(retired ? "Bring back into play" : "Retire", () => chronicle.act("wod_retire_character", { character_id, restore: retired }), { class: "quiet" });
  return guarded("Remove", `Remove ${name} from the chronicle?`, "Remove", () => chronicle.act("remove_antagonist", { npc_id }));
}
