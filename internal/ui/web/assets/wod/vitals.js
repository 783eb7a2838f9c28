// What changes on a sheet during play: points, wounds, form, blood and the Beast.

import {
  ApplyDamageInputDamageSuccessesMax, ApplyDamageInputDamageSuccessesMin, BloodUseValues, DamageTypeValues, DifficultyMax, DifficultyMin, FormValues, RollVirtueCheckInputDifficultyDefault,
  InvokeCantripInputDifficultyDefault, SourceValues, WodFeedInputAmountDefault, WodFeedInputAmountMax, WodFeedInputAmountMin, WodSpendBloodInputAmountMax, WodSpendBloodInputAmountMin,
} from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { button, checkbox, field, form, select } from "../lib/widgets.js";
import { count, sentence } from "../lib/words.js";
import { group, more, numberField, pips } from "./controls.js";
import { sheetName, subjectOf } from "./desk.js";
import { options, tell } from "./words.js";

/** @import { DamageType, HealthBox, Sheet } from "gen/wodapi" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Desk } from "./desk.js" */

const pools = /** @type {const} */ (["willpower", "blood", "rage", "gnosis", "quintessence", "paradox", "glamour", "banality", "nightmare"]);
const burdens = ["paradox", "banality", "nightmare"];

/** @type {Record<DamageType, string>} */
const woundMarks = { bashing: "M15 5L5 15", lethal: "M15 5L5 15M5 5l10 10", aggravated: "M15 5L5 15M5 5l10 10M10 3v14M3 10h14" };

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
export function vitals(desk, sheet) {
  return h("div.groups.broad", null,
    h("div.stack", null,
      group(sheet.hungry ? "Points · hungry" : "Points", pools.map((name) => pool(desk, sheet, name))),
      sheet.form && shapes(desk, sheet),
      h("div", null,
        sheet.blood_max !== undefined && spendBlood(desk),
        desk.storyteller && ["vampire", "mortal"].includes(sheet.game_line) && feed(desk, sheet),
        ["vampire", "werewolf", "mortal"].includes(sheet.game_line) && theBeast(desk, sheet),
        sheet.game_line === "mage" && magick(desk, sheet),
        sheet.game_line === "changeling" && cantrip(desk, sheet))),
    h("div.stack", null, group(`Health · ${sheet.status}`, sheet.health_boxes.map(healthBox)), desk.storyteller && wounds(desk)));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 * @param {typeof pools[number]} resource_name
 */
function pool(desk, sheet, resource_name) {
  const points = sheet[`${resource_name}_current`];
  if (points === undefined) return null;
  const about = { ...desk.subject, resource_name };
  const most = { willpower: sheet.willpower, blood: sheet.blood_max, rage: sheet.rage, gnosis: sheet.gnosis, glamour: sheet.glamour }[String(resource_name)] ?? 10;
  const label = sentence(resource_name);
  const spend = () => desk.gather(`spend ${resource_name}`, 1, (amount) => desk.call("spend_resource", { ...about, amount }).then(({ warning }) => tell(warning)));
  const gain = () => desk.gather(`gain ${resource_name}`, 1, (roll_successes) =>
    desk.call("gain_resource", { ...about, roll_successes }).then(({ change }) => tell(change < roll_successes && `${label} is full.`)));
  return h("li.trait.points", { "data-pool": resource_name },
    h("span", null, label), pips("box", points, most),
    (desk.storyteller || !burdens.includes(resource_name)) && button("−", spend, { class: "square", "aria-label": `Spend ${label}`, whyNot: points === 0 && `No ${label} is left.` }),
    desk.storyteller && button("+", gain, { class: "square", "aria-label": `Gain ${label}` }));
}

/** @param {HealthBox} box */
function healthBox({ level, penalty, damage }) {
  return h("li.trait", null,
    h("span", null, level),
    h("span.muted.small", null, penalty < 0 && level !== "Incapacitated" && `−${-penalty}`),
    h("svg.wound", { viewBox: "0 0 20 20", role: "img", "aria-label": damage ?? "unhurt" }, damage && h("path", { d: woundMarks[damage] })));
}

/** @param {Desk} desk */
function wounds(desk) {
  /** @param {Fields} fields */
  const submit = (fields) => {
    const about = { ...desk.subject, damage_type: /** @type {DamageType} */ (fields.text("type")) };
    const amount = fields.number("amount");
    if (fields.has("soak")) {
      return desk.stage.attempt(async () => {
        const { damage_remaining = 0 } = await desk.call("roll_soak", { ...about, damage: amount, source: fields.optional("source") });
        if (damage_remaining > 0) await desk.call("apply_damage", { ...about, damage_successes: damage_remaining });
        tell(`Of ${count(amount, "level")}, ${damage_remaining || "none"} got through.`);
        await desk.refresh();
      });
    }
    const healing = fields.has("heal");
    desk.gather(`${healing} ${about.damage_type}`, amount, async (sum) => {
      const total = Math.min(sum, ApplyDamageInputDamageSuccessesMax);
      if (!healing) return desk.call("apply_damage", { ...about, damage_successes: total });
      const { healed } = await desk.call("wod_heal", { ...about, amount: total });
      tell(healed === 0 && `There are no ${about.damage_type} wounds to heal.`);
    });
  };
  return form({ class: "wounds" }, submit,
    h("input", { name: "amount", type: "number", min: ApplyDamageInputDamageSuccessesMin, max: ApplyDamageInputDamageSuccessesMax, value: 1, required: true, "aria-label": "Levels of damage" }),
    select("type", options(DamageTypeValues), undefined, { "aria-label": "Kind of damage" }),
    select("source", [["", "Plain"], ...options(SourceValues)], undefined, { "aria-label": "Source, for a soak" }),
    h("button.button", { name: "wound" }, "Wound"),
    h("button.button", { name: "soak", title: "Roll soak, and mark what gets through" }, "Soak"),
    h("button.button", { name: "heal" }, "Heal"));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function shapes(desk, sheet) {
  return form({ class: "forms", key: desk.freshAfter("change_form") },
    (fields) => desk.act("change_form", { ...desk.subject, target_form: fields.text("form"), spend_rage: fields.has("rage") }),
    h("div.row", { role: "group", "aria-label": "Form" }, FormValues.map((shape) => h("button.button", { name: "form", value: shape, "aria-pressed": shape === sheet.form }, shape))),
    checkbox("rage", "Shift at once, for 1 Rage"));
}

/** @param {Desk} desk */
function spendBlood(desk) {
  return more("Spend blood", form({ class: "row fields blood" },
    (fields) => desk.act("wod_spend_blood", { ...desk.subject, on: fields.text("on"), amount: fields.number("amount") },
      ({ spent, notes = [] }) => tell(`Spent ${spent} blood.`, ...notes)),
    field("On", select("on", options(BloodUseValues))),
    numberField("Points", "amount", { min: WodSpendBloodInputAmountMin, max: WodSpendBloodInputAmountMax, value: 1 }),
    h("button.button", null, "Spend")));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function feed(desk, sheet) {
  const { view, traits } = desk;
  const vampire = sheet.game_line === "vampire";
  const vessels = (view && "characters" in view ? [...view.characters, ...view.antagonists] : [])
    .filter((one) => !one.retired && sheetName(one) !== sheetName(sheet) && (vampire || one.game_line === "vampire"));
  /** @param {Fields} fields */
  const submit = (fields) => {
    const from = fields.optional("from") ? subjectOf(fields.text("from")) : {};
    const hunt = fields.has("hunt") && { hunt: traits.length ? traits : ["perception", "streetwise"], difficulty: fields.number("difficulty") };
    return desk.act("wod_feed", { ...desk.subject, amount: fields.number("amount"), from_character_id: from.character_id, from_npc_id: from.npc_id, ...hunt },
      ({ name, gained, notes = [] }) => tell(gained ? `${name} drinks ${gained} blood.` : `${name} finds no prey.`, ...notes));
  };
  return (vampire || vessels.length > 0) && more(vampire ? "Feed" : "Drink a vampire’s blood", form({ class: "row fields feed" }, submit,
    field("From", h("select", { name: "from" }, vampire && h("option", { value: "" }, "A passer-by"), vessels.map((one) => h("option", { value: sheetName(one) }, one.name)))),
    numberField("Points", "amount", { min: WodFeedInputAmountMin, max: WodFeedInputAmountMax, value: WodFeedInputAmountDefault }),
    vampire && difficulty(),
    vampire && h("button.button", { name: "hunt", title: "Rolls the chosen traits, or Perception + Streetwise" }, "Hunt"),
    h("button.button", null, "Drink")));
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
    (fields) => desk.act("roll_virtue_check", { ...desk.subject, virtue_name: fields.text("virtue"), difficulty: fields.number("difficulty"), sin: fields.text("virtue") === "conscience" },
      ({ narrative }) => tell(narrative)),
    field("Against", select("virtue", trials)), difficulty(), h("button.button", null, "Check")));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function magick(desk, sheet) {
  const spheres = Object.entries(sheet.spheres ?? {}).flatMap(([name, dots]) => Array.from({ length: dots }, (_, i) => `${name} ${i + 1}`));
  return spheres.length > 0 && more("Work magick", form({ class: "row fields" },
    (fields) => desk.act("roll_magick_effect", { ...desk.subject, spheres: [fields.text("sphere")], is_coincidental: fields.text("manner") === "coincidental", witnessed: fields.text("manner") === "witnessed" },
      ({ narrative, paradox_gained }) => tell(narrative, paradox_gained > 0 && `Paradox rises by ${paradox_gained}.`)),
    field("Highest Sphere", select("sphere", options(spheres))), field("Manner", select("manner", options(["coincidental", "vulgar", "witnessed"]))), h("button.button", null, "Cast")));
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function cantrip(desk, { arts = {}, realms = {} }) {
  return Object.keys(arts).length > 0 && Object.keys(realms).length > 0 && more("Invoke a cantrip", form({ class: "row fields" },
    (fields) => desk.act("invoke_cantrip", {
      ...desk.subject, art_pool: arts[fields.text("art")], realm_pool: realms[fields.text("realm")], difficulty: fields.number("difficulty"), glamour: Number(fields.has("wyrd")),
    }, ({ narrative }) => tell(narrative)),
    field("Art", select("art", options(Object.keys(arts)))), field("Realm", select("realm", options(Object.keys(realms)))),
    difficulty(InvokeCantripInputDifficultyDefault), checkbox("wyrd", "Wyrd, for 1 Glamour"), h("button.button", null, "Invoke")));
}
