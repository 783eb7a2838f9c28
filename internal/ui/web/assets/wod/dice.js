// The dice roller and the log of rolls.

import { DifficultyMax, DifficultyMin, LineMaxLength, PoolMax, PoolMin, RollWodPoolInputBonusMax, RollWodPoolInputBonusMin, RollWodPoolInputDifficultyDefault, RollWodPoolInputGoalMax, RollWodPoolInputGoalMin } from "../constants/wod.js";
import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { checkbox, field, form, iconButton, panel, select } from "../lib/widgets.js";
import { ago, count, sentence } from "../lib/words.js";
import { numberField, secretBox } from "./controls.js";
import { traitLabel } from "./words.js";

/** @import { LoggedRoll, Tally } from "gen/wodapi" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Desk } from "./desk.js" */

/**
 * What a roll is for: a reason, a new extended roll, or one that is under way.
 * @param {Desk} desk
 * @param {Fields} fields
 */
function purpose(desk, fields) {
  const tally = openTallies(desk).find(({ name }) => name === fields.text("tally"));
  if (tally) return { reason: tally.name, goal: tally.goal };
  const goal = fields.number("goal") || undefined;
  const unnamed = goal ? desk.traits.map(traitLabel).join(" + ") || "Extended roll" : undefined;
  return { reason: fields.optional("reason") ?? unnamed, goal };
}

/**
 * The extended rolls to which the next roll could add. The storyteller's secret ones for a character are kept apart.
 * @param {Desk} desk
 */
function openTallies({ sheet, secret, storyteller }) {
  const hidden = storyteller && secret && Boolean(sheet?.character_id);
  return (sheet?.tallies ?? []).filter((tally) => Boolean(tally.secret) === hidden && !["Frenzy", "Rötschreck"].includes(tally.name));
}

/** @param {Desk} desk */
export function roller(desk) {
  const { traits, sheet } = desk;
  // What is said of one roll goes with it. The pool and the difficulty stay for the next.
  const key = desk.freshAfter("roll_wod_pool");
  const tallies = openTallies(desk);
  return panel(sheet ? `Roll for ${sheet.name}` : "Roll", form({ class: "stack roller", key: sheet?.uri },
    (fields) => desk.roll({
      ...(traits.length ? { traits, bonus: fields.number("bonus") } : { pool_size: fields.number("pool") }),
      difficulty: fields.number("difficulty"),
      has_specialty: fields.has("specialty"),
      spend_willpower: fields.has("willpower"),
      ...purpose(desk, fields),
    }),
    sheet && h("div.row.spread", null,
      h("p", { class: traits.length ? "pool" : "muted small" }, traits.map(traitLabel).join(" + ") || "Click traits on the sheet, or name a number of dice."),
      traits.length > 0 && iconButton("close", "Clear the traits", () => traits.forEach((trait) => desk.toggle(trait)))),
    h("div.row.fields", null,
      traits.length
        ? numberField("Extra dice", "bonus", { key: "bonus", min: RollWodPoolInputBonusMin, max: RollWodPoolInputBonusMax, value: 0 })
        : numberField("Dice", "pool", { key: "pool", min: PoolMin, max: PoolMax, value: 5 }),
      numberField("Difficulty", "difficulty", { min: DifficultyMin, max: DifficultyMax, value: RollWodPoolInputDifficultyDefault }),
      sheet && numberField("Goal", "goal", { key, min: RollWodPoolInputGoalMin, max: RollWodPoolInputGoalMax, title: "For an extended roll: the successes to gather" })),
    tallies.length > 0 && field("Counts towards", select("tally", [["", "Nothing under way"], ...tallies.map(tallyOption)], "", { key })),
    h("input", { key, name: "reason", maxlength: LineMaxLength, placeholder: "What for (optional)", "aria-label": "What the roll is for", autocomplete: "off" }),
    h("div.row.choices", null,
      checkbox("specialty", "Specialty", { key }),
      sheet && checkbox("willpower", "Spend Willpower", { key }),
      secretBox(desk)),
    h("button.button.primary", null, icon("die"), "Roll")));
}

/**
 * @param {Tally} tally
 * @returns {[value: string, label: string]}
 */
function tallyOption({ name, successes, goal }) {
  return [name, `${name} · ${successes} of ${goal}`];
}

/** @param {LoggedRoll[]} rolls Newest first. */
export function rollLog(rolls) {
  return panel("Rolls",
    rolls.length === 0 && h("p.muted", null, "No dice have been rolled."),
    h("ol.rolls", { tabindex: 0, "aria-label": "Rolls, newest first" }, rolls.map(rollView)),
    h("p.unseen", { role: "status" }, rolls[0]?.text));
}

/** @param {Omit<LoggedRoll, "tool" | "timestamp"> & {timestamp?: string}} roll */
export function rollView({ roll_id, actor, reason, rolls, difficulty, successes, outcome, text, timestamp, secret }) {
  return h("li.roll", { key: roll_id },
    h("p.row.spread", null,
      h("strong", null, [actor, reason].filter(Boolean).join(": ") || `Roll ${roll_id}`, " ", secret && h("span.badge", null, "secret")),
      outcome && h("span.badge", { class: classes({ live: outcome === "success", warn: outcome === "botch" }) },
        outcome === "success" ? count(successes ?? 0, "success", "successes") : sentence(outcome))),
    h("p.dice", null, rolls.map((face) => h("span.die", { class: classes({ hit: difficulty && face >= difficulty, one: difficulty && face === 1 }) }, face))),
    h("details.muted.small", null, h("summary", null, [difficulty && `Difficulty ${difficulty}`, timestamp && ago(timestamp)].filter(Boolean).join(" · ")), text));
}
