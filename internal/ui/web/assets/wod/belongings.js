// What lies beside a sheet: effects, items and experience.

import {
  AddItemInputItemArmorMax, AddItemInputItemArmorMin, AddItemInputItemArmorPenaltyMax, AddItemInputItemArmorPenaltyMin, AddItemInputItemDamageMax, AddItemInputItemDamageMin, AddItemInputItemQuantityMax, AddItemInputItemQuantityMin, ApplyStatusEffectInputDurationValueMax, ApplyStatusEffectInputDurationValueMin,
  AwardXPInputAmountMax, AwardXPInputAmountMin, DamageTypeValues, DurationTypeValues, LineMaxLength, NameMaxLength, RollWodPoolInputBonusMax, RollWodPoolInputBonusMin,
} from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { button, checkbox, field, form, iconButton, panel, select } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { more, numberField, textField } from "./controls.js";
import { options, tell, traitLabel } from "./words.js";

/** @import { Effect, Item, Price, Sheet } from "gen/wodapi" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Desk } from "./desk.js" */

/**
 * @param {Fields} fields
 * @param {string} name
 */
function optionalNumber(fields, name) {
  return fields.optional(name) === undefined ? undefined : fields.number(name);
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
export function effects(desk, { effects: all = [], tallies = [] }) {
  return (desk.storyteller || all.length + tallies.length > 0) && panel("Effects",
    h("ul.lines.effects", null,
      all.map((effect) => h("li", { key: effect.effect_id },
        h("span", null, h("strong", null, effect.effect_name), " ", h("span.muted.small", null, [effect.description, mechanics(effect)].filter(Boolean).join(" · "))),
        effect.duration_value !== undefined && h("span.badge", null, count(effect.duration_value, effect.duration_type.replace(/s$/, ""))),
        desk.storyteller && iconButton("close", `End ${effect.effect_name}`, () => desk.act("remove_status_effect", { effect_id: effect.effect_id })))),
      tallies.map(({ name, successes, goal, secret }) => h("li", { key: `${secret} ${name}` },
        h("span", null, name, " ", secret && h("span.badge", null, "secret")),
        h("span.badge", null, `${successes} of ${goal} successes`),
        desk.storyteller && iconButton("close", `Give up ${name}`, () => desk.update({ remove_tally: name }))))),
    desk.storyteller && more("Add an effect", form({ class: "row fields new-effect", key: desk.freshAfter("apply_status_effect") },
      (fields) => desk.act("apply_status_effect", {
        ...desk.subject, effect_name: fields.text("name"), duration_type: fields.text("unit"), duration_value: fields.number("length"),
        mechanical_effect: { dice_bonus: fields.number("dice") || undefined, can_act: fields.has("held") ? false : undefined },
      }),
      textField("Name", "name", NameMaxLength, { required: true }),
      numberField("Dice, more or less", "dice", { min: RollWodPoolInputBonusMin, max: RollWodPoolInputBonusMax, value: 0 }),
      numberField("Lasts", "length", { min: ApplyStatusEffectInputDurationValueMin, max: ApplyStatusEffectInputDurationValueMax, value: 1 }),
      field("Unit", select("unit", options(DurationTypeValues))),
      checkbox("held", "Can’t act"),
      h("button.button", null, "Add"))));
}

/** @param {Effect} effect */
function mechanics({ mechanical_effect = {} }) {
  return Object.entries(mechanical_effect).map(([key, value]) => {
    if (key === "can_act") return value ? "" : "Can’t act";
    if (key === "dice_penalty") return `Dice −${Math.abs(Number(value))}`;
    const name = key === "dice_bonus" ? "Dice" : traitLabel(key);
    return typeof value === "number" ? `${name} ${value < 0 ? "−" : "+"}${Math.abs(value)}` : name;
  }).filter(Boolean).join(", ");
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 * @param {Item[]} items
 */
export function inventory(desk, { character_id = 0 }, items) {
  return panel("Inventory",
    items.length === 0 && h("p.muted", null, "Nothing is carried."),
    h("ul.lines.items", null, items.map((item) => itemLine(desk, item))),
    desk.storyteller && more("Add an item", form({ class: "row fields new-item", key: desk.freshAfter("add_item") },
      (fields) => desk.act("add_item", { character_id, item: {
        name: fields.text("name"), quantity: fields.number("quantity"), equipped: fields.has("equipped"),
        damage: optionalNumber(fields, "damage"), damage_type: fields.optional("kind"), ranged: fields.has("ranged"), silver: fields.has("silver"),
        armor: optionalNumber(fields, "armor"), armor_penalty: optionalNumber(fields, "penalty"),
      } }),
      textField("Name", "name", NameMaxLength, { required: true }),
      numberField("How many", "quantity", { min: AddItemInputItemQuantityMin, max: AddItemInputItemQuantityMax, value: 1 }),
      numberField("Damage dice", "damage", { min: AddItemInputItemDamageMin, max: AddItemInputItemDamageMax }),
      field("Kind", select("kind", [["", "—"], ...options(DamageTypeValues)])),
      numberField("Armor", "armor", { min: AddItemInputItemArmorMin, max: AddItemInputItemArmorMax }),
      numberField("Armor penalty", "penalty", { min: AddItemInputItemArmorPenaltyMin, max: AddItemInputItemArmorPenaltyMax }),
      checkbox("ranged", "Ranged"), checkbox("silver", "Silver"), checkbox("equipped", "Equipped"),
      h("button.button", null, "Add"))));
}

/**
 * @param {Desk} desk
 * @param {Item} item
 */
function itemLine(desk, { item_id, name, description, quantity, equipped, damage, damage_type, ranged, armor }) {
  const facts = [damage !== undefined && `${ranged ? "" : "+"}${damage} ${damage_type ?? "damage"}`, armor && `armor ${armor}`, !desk.storyteller && equipped && "equipped", description];
  return h("li", { key: item_id },
    h("span", null, h("strong", null, name), quantity !== 1 && ` ×${quantity}`, " ", h("span.muted.small", null, facts.filter(Boolean).join(" · "))),
    desk.storyteller && [
      quantity > 1 && button("−", () => desk.gather(`use ${item_id}`, 1, (used) => useUp(desk, item_id, used)), { class: "square", "aria-label": `Use one ${name}` }),
      button("Equip", () => desk.act("update_item", { item_id, updates: { equipped: !equipped } }), { "aria-pressed": equipped }),
      iconButton("close", `Remove ${name}`, () => desk.act("remove_item", { item_id })),
    ]);
}

/**
 * Counts from the quantity as it is by now, which earlier clicks may have lowered.
 * @param {Desk} desk
 * @param {number} item_id
 * @param {number} used
 */
async function useUp(desk, item_id, used) {
  const item = desk.view?.items.find((one) => one.item_id === item_id);
  if (!item) return tell("That item is no longer shown, so none was used.");
  await desk.call("update_item", { item_id, updates: { quantity: Math.max(0, item.quantity - used) } });
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 * @param {Price[]} prices
 */
export function experience(desk, { character_id = 0, xp = 0, xp_earned = 0 }, prices) {
  /** @param {Price} price */
  const label = ({ trait_name, trait_type, new_rating }) => (trait_type === "gift" ? trait_name : `${traitLabel(trait_name)} ${new_rating}`);
  /** @param {Fields} fields */
  const improve = (fields) => {
    const price = prices.find((one) => label(one) === fields.text("trait"));
    if (!price) return;
    const { trait_name, trait_type, new_rating } = price;
    void desk.act("improve_trait", { character_id, trait_name, trait_type, new_rating }, ({ cost }) => tell(`${label(price)}, for ${cost} XP.`));
  };
  return panel("Experience",
    h("p.xp", null, h("strong", null, `${xp} unspent`), ` of ${xp_earned} earned`),
    prices.length > 0 && form({ class: "row fields improve", key: desk.freshAfter("improve_trait") }, improve,
      field("Raise", select("trait", [["", "Choose…"], ...prices.map((price) => /** @type {[string, string]} */ ([label(price), `${label(price)} · ${price.cost} XP`]))], "", { required: true })),
      h("button.button", null, "Buy")),
    desk.storyteller && more("Award experience", form({ class: "row fields award", key: desk.freshAfter("award_xp") },
      (fields) => desk.act("award_xp", { character_id, amount: fields.number("amount"), reason: fields.optional("reason") }),
      numberField("XP", "amount", { min: AwardXPInputAmountMin, max: AwardXPInputAmountMax, value: 1 }),
      textField("For", "reason", LineMaxLength),
      h("button.button", null, "Award"))));
}
