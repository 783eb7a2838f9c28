// A character sheet in play: click traits to make a dice pool.

import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { group, pips } from "./controls.js";
import { vitals } from "./vitals.js";
import { traitLabel } from "./words.js";

/** @import { Sheet } from "gen/wodapi" */
/** @import { Children } from "../lib/dom.js" */
/** @import { Desk } from "./desk.js" */

export const attributeGroups = /** @type {const} */ ({
  Physical: ["strength", "dexterity", "stamina"],
  Social: ["charisma", "manipulation", "appearance"],
  Mental: ["perception", "intelligence", "wits"],
});
export const ratedGroups = /** @type {const} */ (["abilities", "disciplines", "gifts", "spheres", "arts", "realms", "backgrounds", "virtues", "renown"]);
export const coreRatings = /** @type {const} */ (["willpower", "humanity", "arete", "rage", "gnosis", "glamour", "banality"]);
const remarks = /** @type {const} */ (["specialties", "merits", "flaws", "notes"]);
const facts = /** @type {const} */ ([
  "clan", "bloodline", "generation", "sect", "sire", "path", "domitor", "breed", "auspice", "tribe", "pack", "rank",
  "tradition", "essence", "affinity", "paradigm", "kith", "seeming", "court", "house", "legacies", "nature", "demeanor", "armor", "player",
]);

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 * @param {Children} [actions] For the heading.
 */
export function sheetView(desk, sheet, actions) {
  const attributes = sheet.current_attributes ?? sheet.attributes;
  /** @type {(name: string, rating: number, outOf?: number) => Children} */
  const trait = (name, rating, outOf = 5) =>
    h("li", null, h("button.trait", { type: "button", "data-trait": name, "aria-pressed": desk.traits.includes(name), on: { click: () => desk.toggle(name) } },
      h("span", null, traitLabel(name)), pips("dot", rating, outOf)));

  return h("article.panel.sheet", { class: sheet.game_line },
    sheetHeading(sheet, actions),
    h("dl.facts", null, facts.map((name) => sheet[name] ? h("div", null, h("dt.label", null, name), h("dd", null, sheet[name])) : null)),
    vitals(desk, sheet),
    h("div.groups", null, Object.entries(attributeGroups).map(([title, names]) => group(title, names.map((name) => trait(name, attributes[name]))))),
    h("div.groups", null, ratedGroups.map((title) => {
      const rated = Object.entries(sheet[title] ?? {}).filter(([name]) => title !== "virtues" || !isSetAside(sheet, name));
      return rated.length > 0 && group(title, rated.map(([name, rating]) => trait(name, rating)), rated.length > 6);
    })),
    h("div.groups.broad", null, group("Ratings", coreRatings.map((name) => sheet[name] !== undefined && trait(name, sheet[name], 10)))),
    remarks.map((name) => sheet[name] && group(name, h("li.notes", null, sheet[name]))));
}

/**
 * @param {Sheet} sheet
 * @param {Children} actions
 */
export function sheetHeading(sheet, actions) {
  return h("header.row.spread", null,
    h("div", null,
      h("p.label", null, sheet.ghoul ? "ghoul" : sheet.game_line, sheet.npc_id && " · antagonist", sheet.retired && " · retired"),
      h("h2", null, sheet.name),
      h("p.concept", null, sheet.concept)),
    actions);
}

/**
 * Whether a Path's Virtue stands in this one's place.
 * @param {Sheet} sheet
 * @param {string} virtue
 */
function isSetAside({ virtues }, virtue) {
  return Boolean((virtue === "conscience" && virtues?.conviction) || (virtue === "self_control" && virtues?.instinct));
}

/**
 * Leads from the chosen traits to the roller, where that is not beside them.
 * @param {Desk} desk
 * @param {() => void} go
 */
export function toRoller({ traits }, go) {
  return traits.length > 0 && button(`Roll ${traits.map(traitLabel).join(" + ")}…`, go, { class: "primary to-roller", "data-uncovered": true });
}
