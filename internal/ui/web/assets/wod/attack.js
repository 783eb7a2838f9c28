// The form with which one sheet attacks another.

import { DefenseValues, DifficultyMax, DifficultyMin, WodAttackInputBonusMax, WodAttackInputBonusMin } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { checkbox, field, form, panel, select } from "../lib/widgets.js";
import { numberField, secretBox } from "./controls.js";
import { sheetName, subjectOf } from "./desk.js";
import { options, tell } from "./words.js";

/** @import { Summary, WodAttackOutput } from "gen/wodapi" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Chronicle } from "./chronicle.js" */

/**
 * The shown sheet attacks somebody.
 * @param {Chronicle} chronicle
 */
export function attack(chronicle) {
  const { sheet, view, blanks } = chronicle;
  const targets = chronicle.cast.filter((member) => sheet && sheetName(member) !== sheetName(sheet) && !member.retired && member.status !== "Dead");
  if (!sheet || sheet.retired || targets.length === 0) return null;
  /** @param {Summary} member */
  const isFoe = (member) => Number(Boolean(member.npc_id) !== Boolean(sheet.npc_id));
  const foesFirst = targets.toSorted((a, b) => isFoe(b) - isFoe(a));
  const key = chronicle.freshAfter("wod_attack");
  const carried = view?.items.filter(({ damage }) => damage !== undefined).map(({ name }) => name) ?? [];
  /** @param {Fields} fields */
  const submit = (fields) => {
    const target = subjectOf(fields.text("target"));
    return chronicle.act("wod_attack", {
      ...chronicle.subject, target_character_id: target.character_id, target_npc_id: target.npc_id, weapon: fields.optional("weapon"), defense: fields.text("defense"),
      difficulty: fields.number("difficulty") || undefined, bonus: fields.number("bonus"), spend_willpower: fields.has("willpower"),
      heart: fields.has("heart"), secret: fields.has("secret") || undefined,
    }, (blow) => tell(blowLabel(blow), ...(blow.notes ?? [])));
  };
  return panel(`${sheet.name} attacks`, form({ class: "row fields attack", key: sheet.uri }, submit,
    field("Target", select("target", foesFirst.map((member) => [sheetName(member), member.name]))),
    field("Weapon", select("weapon", [["", "At hand"], ...options([...new Set([...carried, ...(blanks?.weapons ?? [])])])], "")),
    field("Defense", select("defense", options(DefenseValues))),
    numberField("Difficulty", "difficulty", { min: DifficultyMin, max: DifficultyMax, placeholder: "Usual" }),
    numberField("Extra dice", "bonus", { min: WodAttackInputBonusMin, max: WodAttackInputBonusMax, value: 0 }),
    checkbox("willpower", "Spend Willpower", { key }),
    targets.some(({ game_line }) => game_line === "vampire") && checkbox("heart", "Stake the heart", { key }),
    sheet.character_id ? secretBox(chronicle) : checkbox("secret", "Secret, even against a character"),
    h("button.button", null, icon("die"), "Attack")));
}

/** @param {WodAttackOutput} blow */
function blowLabel({ attacker, target, weapon, hit, wounds, damage_type, status, attack: { botch } }) {
  if (!hit) return `${attacker.name} ${botch ? "botches the attack on" : "misses"} ${target.name}.`;
  return `${attacker.name} hits ${target.name} (${weapon})${wounds ? ` for ${wounds} ${damage_type}: ${status}` : ", but does no harm"}.`;
}
