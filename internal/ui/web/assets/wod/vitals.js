// What changes on a sheet during play: points, wounds and form.

import { ApplyDamageInputDamageSuccessesMax, ApplyDamageInputDamageSuccessesMin, DamageTypeValues, FormValues, SourceValues } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { button, checkbox, form, select } from "../lib/widgets.js";
import { count, sentence } from "../lib/words.js";
import { group, pips } from "./controls.js";
import { powers } from "./powers.js";
import { options, tell } from "./words.js";

/** @import { DamageType, HealthBox, Sheet, Source } from "gen/wodapi" */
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
      powers(desk, sheet)),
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
    desk.call("gain_resource", { ...about, roll_successes }).then(({ change, warning }) => tell(change < roll_successes && `${label} is full.`, warning)));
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
    /** @type {Source | undefined} */
    const source = fields.optional("source");
    const { secret } = desk;
    if (fields.has("soak")) {
      return desk.stage.attempt(async () => {
        const { damage_remaining = 0, damage_type, note } = await desk.call("roll_soak", { ...about, damage: amount, source, secret });
        if (damage_remaining > 0) await desk.call("apply_damage", { ...about, damage_type, damage_successes: damage_remaining });
        tell(`Of ${count(amount, "level")}, ${damage_remaining || "none"} got through.`, note);
        await desk.refresh();
      });
    }
    const healing = fields.has("heal");
    desk.gather(`${healing} ${about.damage_type} ${source}`, amount, async (sum) => {
      const total = Math.min(sum, ApplyDamageInputDamageSuccessesMax);
      if (!healing) return desk.call("apply_damage", { ...about, source, damage_successes: total }).then(({ note }) => tell(note));
      const { healed } = await desk.call("wod_heal", { ...about, amount: total });
      tell(healed === 0 && `There are no ${about.damage_type} wounds to heal.`);
    });
  };
  return form({ class: "wounds" }, submit,
    h("input", { name: "amount", type: "number", min: ApplyDamageInputDamageSuccessesMin, max: ApplyDamageInputDamageSuccessesMax, value: 1, required: true, "aria-label": "Levels of damage" }),
    select("type", options(DamageTypeValues), undefined, { "aria-label": "Kind of damage" }),
    select("source", [["", "Plain"], ...options(SourceValues)], undefined, { "aria-label": "Source of the damage" }),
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
