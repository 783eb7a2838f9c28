// The forms of a sheet's own powers: blood, the Beast, magick and cantrips.

import {
  BloodUseValues, DifficultyMax, DifficultyMin, InvokeCantripInputDifficultyDefault, RollMagickEffectInputQuintessenceMax,
  RollMagickEffectInputQuintessenceMin, RollVirtueCheckInputDifficultyDefault,
  WodFeedInputAmountDefault, WodFeedInputAmountMax, WodFeedInputAmountMin, WodSpendBloodInputAmountMax, WodSpendBloodInputAmountMin,
} from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { checkbox, field, form, select } from "../lib/widgets.js";
import { more, numberField, secretBox } from "./controls.js";
import { sheetName, subjectOf } from "./desk.js";
import { options, tell } from "./words.js";

/** @import { Sheet } from "gen/wodapi" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Desk } from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
export function powers(desk, sheet) {
  return h("div", null,
    sheet.blood_max !== undefined && spendBlood(desk),
    desk.storyteller && ["vampire", "mortal"].includes(sheet.game_line) && feed(desk, sheet),
    ["vampire", "werewolf", "mortal"].includes(sheet.game_line) && theBeast(desk, sheet),
    sheet.game_line === "mage" && magick(desk, sheet),
    sheet.game_line === "changeling" && cantrip(desk, sheet));
}

/** @param {Desk} desk */
function spendBlood(desk) {
  return more("Spend blood", form({ class: "row fields blood" },
    (fields) => desk.act("wod_spend_blood", { ...desk.subject, on: fields.text("on"), amount: fields.number("amount") },
      ({ spent, notes = [] }) => tell(`Spent ${spent} blood.`, ...notes)),
    field("On", select("on", options(BloodUseValues))),
    numberField("Points", "amount", { key: desk.freshAfter("wod_spend_blood"), min: WodSpendBloodInputAmountMin, max: WodSpendBloodInputAmountMax, value: 1 }),
    h("button.button", null, "Spend")));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function feed(desk, sheet) {
  const { view } = desk;
  const vampire = sheet.game_line === "vampire";
  const vessels = (view && "characters" in view ? [...view.characters, ...view.antagonists] : [])
    .filter((one) => !one.retired && sheetName(one) !== sheetName(sheet) && (vampire || one.game_line === "vampire"));
  /** @param {Fields} fields */
  const submit = (fields) => {
    const from = fields.optional("from") ? subjectOf(fields.text("from")) : {};
    const hunt = fields.has("hunt") && { hunt: fields.all("by"), difficulty: fields.number("difficulty"), secret: desk.secret };
    return desk.act("wod_feed", { ...desk.subject, amount: fields.number("amount"), from_character_id: from.character_id, from_npc_id: from.npc_id, ...hunt },
      ({ name, gained, notes = [] }) => tell(gained ? `${name} drinks ${gained} blood.` : `${name} finds no prey.`, ...notes));
  };
  return (vampire || vessels.length > 0) && more(vampire ? "Feed" : "Drink a vampire’s blood", form({ class: "row fields feed" }, submit,
    field("From", h("select", { name: "from" }, vampire && h("option", { value: "" }, "A passer-by"), vessels.map((one) => h("option", { value: sheetName(one) }, one.name)))),
    numberField("Points", "amount", { min: WodFeedInputAmountMin, max: WodFeedInputAmountMax, value: WodFeedInputAmountDefault }),
    h("button.button", null, "Drink"),
    vampire && h("div.row.fields.hunt", null,
      field("Hunt by", select("by", options(Object.keys(sheet.attributes)), "perception")),
      field("And", select("by", options([...new Set(["streetwise", ...Object.keys(sheet.abilities ?? {}), ...Object.keys(sheet.disciplines ?? {})])]), "streetwise")),
      difficulty(), secretBox(desk),
      h("button.button", { name: "hunt" }, "Hunt, then drink"))));
}

/** @param {number} [value] */
function difficulty(value = RollVirtueCheckInputDifficultyDefault) {
  return numberField("Difficulty", "difficulty", { min: DifficultyMin, max: DifficultyMax, value });
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function theBeast(desk, { game_line }) {
  /** @type {[virtue: string, label: string][]} */
  const trials = game_line === "werewolf" ? [["rage", "Rage, for frenzy"]]
    : game_line === "vampire" ? [["self-control", "Frenzy"], ["courage", "Rötschreck"], ["conscience", "A sin"]] : [["conscience", "A sin"]];
  return more(game_line === "mortal" ? "Conscience" : "The Beast", form({ class: "row fields beast" },
    (fields) => desk.act("roll_virtue_check", { ...desk.subject, virtue_name: fields.text("virtue"), difficulty: fields.number("difficulty"), sin: fields.text("virtue") === "conscience", secret: desk.secret },
      ({ narrative }) => tell(narrative)),
    field("Against", select("virtue", trials)), difficulty(), secretBox(desk), h("button.button", null, "Check")));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function magick(desk, sheet) {
  const spheres = Object.entries(sheet.spheres ?? {}).flatMap(([name, dots]) => Array.from({ length: dots }, (_, i) => `${name} ${i + 1}`));
  const key = desk.freshAfter("roll_magick_effect");
  /** @param {Fields} fields */
  const submit = (fields) => desk.act("roll_magick_effect", {
    ...desk.subject, spheres: [fields.text("sphere")], is_coincidental: fields.text("manner") === "coincidental", witnessed: fields.text("manner") === "witnessed",
    difficulty: fields.number("difficulty") || undefined, quintessence: fields.number("quintessence"), spend_willpower: fields.has("willpower"), secret: desk.secret,
  }, ({ narrative, paradox_gained }) => tell(narrative, paradox_gained > 0 && `Paradox rises by ${paradox_gained}.`));
  return spheres.length > 0 && more("Work magick", form({ class: "row fields magick" }, submit,
    field("Highest Sphere", select("sphere", options(spheres))),
    field("Manner", select("manner", options(["coincidental", "vulgar", "witnessed"]))),
    numberField("Difficulty", "difficulty", { key, min: DifficultyMin, max: DifficultyMax, placeholder: "Usual" }),
    numberField("Quintessence", "quintessence", { key, min: RollMagickEffectInputQuintessenceMin, max: RollMagickEffectInputQuintessenceMax, value: 0, title: "Each point lowers the difficulty by one" }),
    checkbox("willpower", "Spend Willpower", { key }), secretBox(desk),
    h("button.button", null, "Cast")));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function cantrip(desk, { arts = {}, realms = {} }) {
  const key = desk.freshAfter("invoke_cantrip");
  return Object.keys(arts).length > 0 && Object.keys(realms).length > 0 && more("Invoke a cantrip", form({ class: "row fields cantrip" },
    (fields) => desk.act("invoke_cantrip", {
      ...desk.subject, art_pool: arts[fields.text("art")], realm_pool: realms[fields.text("realm")], difficulty: fields.number("difficulty"), glamour: Number(fields.has("wyrd")),
      spend_willpower: fields.has("willpower"), secret: desk.secret,
    }, ({ narrative }) => tell(narrative)),
    field("Art", select("art", options(Object.keys(arts)))), field("Realm", select("realm", options(Object.keys(realms)))),
    difficulty(InvokeCantripInputDifficultyDefault),
    checkbox("wyrd", "Wyrd, for 1 Glamour", { key }), checkbox("willpower", "Spend Willpower", { key }), secretBox(desk),
    h("button.button", null, "Invoke")));
}
