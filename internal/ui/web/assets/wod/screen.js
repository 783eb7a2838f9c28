// The storyteller's screen: the cast and one sheet, beside the dice, the fight and the clock.

import { GameLineValues, LineMaxLength, NameMaxLength, ReadyMadeValues } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, field, form, select } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { attack } from "./attack.js";
import { effects, experience, inventory } from "./belongings.js";
import { sheetName } from "./desk.js";
import { roller, rollLog } from "./dice.js";
import { sheetEditor } from "./editor.js";
import { changeList, undoAndRedo } from "./history.js";
import { players } from "./invitations.js";
import { scenes } from "./scenes.js";
import { sheetView, toRoller } from "./sheet.js";
import { story, time } from "./story.js";
import { clockLabel, options } from "./words.js";

/** @import { GameLine, ReadyMade, ScreenResource } from "gen/wodapi" */
/** @import { Screen } from "../lib/stage.js" */
/** @import { Chronicle } from "./chronicle.js" */

/**
 * @param {Chronicle} chronicle
 * @returns {Screen}
 */
export function chronicleScreen(chronicle) {
  return () => {
    const { view } = chronicle;
    if (!view) return chronicle.stage.placeholder();
    return h("div.table.wod", null,
      h("div.stack", null,
        heading(chronicle, view),
        cast(chronicle),
        h("div.additions", null, newCharacter(chronicle, view), newAntagonist(chronicle)),
        h("div.stack", { key: view.sheet?.uri }, shownSheet(chronicle, view)),
        story(chronicle, view),
        changeList(chronicle)),
      h("div.side", null, roller(chronicle), scenes(chronicle, view), attack(chronicle), rollLog(view.rolls), time(chronicle, view), players(chronicle, view)));
  };
}

/**
 * @param {Chronicle} chronicle
 * @param {ScreenResource} view
 */
function heading(chronicle, view) {
  const { chronicle: name, world, rules, clock } = view;
  return h("div.status", null,
    h("div", null, h("h1", null, name), h("p.muted", null, world.location)),
    h("span.badge.clock", null, clockLabel(clock)),
    h("span.badge", null, `${rules} rules`),
    undoAndRedo(chronicle, view));
}

/** @param {Chronicle} chronicle */
function cast(chronicle) {
  const shown = sheetName(chronicle.subject);
  return h("div.cast", { role: "group", "aria-label": "Cast" }, chronicle.cast.toSorted((a, b) => Number(a.retired ?? 0) - Number(b.retired ?? 0)).map((member) =>
    button([h("strong", null, member.name), h("span.small", null, [member.npc_id ? "Antagonist" : member.type ?? sentence(member.game_line), member.retired ? "Retired" : member.status].join(" · "))],
      () => chronicle.open(member), { key: sheetName(member), "aria-pressed": sheetName(member) === shown })));
}

/**
 * @param {Chronicle} chronicle
 * @param {ScreenResource} view
 */
function shownSheet(chronicle, { sheet, items, prices = [], creation_check }) {
  if (!sheet) return h("p.panel.muted", null, "Nobody is in this chronicle yet. Add a character, or ask your model to make one with you.");
  if (chronicle.editing) return sheetEditor(chronicle, sheet, creation_check);
  return [
    sheetView(chronicle, sheet, button("Edit sheet", () => chronicle.edit(true))),
    toRoller(chronicle, () => document.querySelector(".roller")?.scrollIntoView({ block: "center" })),
    h("div.belongings", null, effects(chronicle, sheet), sheet.character_id && [inventory(chronicle, sheet, items), experience(chronicle, sheet, prices)]),
  ];
}

/**
 * @param {Chronicle} chronicle
 * @param {ScreenResource} view
 */
function newCharacter(chronicle, view) {
  return h("details.more", { key: `character ${chronicle.timesDone("create_character")}`, open: !view.sheet }, h("summary", null, "Add a character"),
    form({ class: "row fields new-character" }, (fields) => {
      /** @type {GameLine} */
      const game_line = fields.text("line");
      /** @type {ReadyMade | undefined} */
      const ready_made = fields.optional("ready_made");
      // By the book, Virtues start at one dot, and the rest are the player's to place.
      const traits = !ready_made && ["vampire", "mortal"].includes(game_line) ? { conscience: 1, self_control: 1, courage: 1 } : undefined;
      const sheet = { name: fields.text("name"), game_line, concept: fields.optional("concept"), ready_made, traits };
      return chronicle.act("create_character", sheet, (made) => chronicle.open(made, !ready_made));
    },
    field("Name", h("input", { name: "name", required: true, maxlength: NameMaxLength, autocomplete: "off" })),
    field("Kind", select("line", options(GameLineValues))),
    field("Sheet", select("ready_made", [["", "Blank, to fill in"], ...options(ReadyMadeValues)])),
    field("Concept", h("input", { name: "concept", maxlength: LineMaxLength, autocomplete: "off" })),
    h("button.button", null, icon("plus"), "Add")));
}

/** @param {Chronicle} chronicle */
function newAntagonist(chronicle) {
  const { templates, cast: members } = chronicle;
  /** @param {string} title */
  const freeName = (title) => {
    let name = title;
    for (let n = 2; members.some((member) => member.npc_id && member.name === name); n++) name = `${title} ${n}`;
    return name;
  };
  return h("details.more", { key: `antagonist ${chronicle.timesDone("create_antagonist")}` }, h("summary", null, "Add an antagonist"),
    form({ class: "row fields new-antagonist" }, (fields) => {
      const template = templates.find((one) => one.template === fields.text("template"));
      const name = fields.optional("name") ?? freeName(template?.title ?? sentence(fields.text("template")));
      return chronicle.act("create_antagonist", template ? { name, template: template.template } : { name, game_line: fields.text("template") }, (made) => chronicle.open(made, !template));
    },
    field("Template", h("select", { name: "template" }, GameLineValues.map((line) => h("optgroup", { label: sentence(line) },
      templates.filter(({ game_line }) => game_line === line).map(({ template, title }) => h("option", { value: template }, title)),
      h("option", { value: line }, `A blank ${line}`))))),
    field("Name (optional)", h("input", { name: "name", maxlength: NameMaxLength, autocomplete: "off" })),
    h("button.button", null, icon("plus"), "Add")));
}
