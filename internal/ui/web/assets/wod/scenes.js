// Turn orders.

import { NameMaxLength } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/messages.js";
import { button, checkbox, form, panel } from "../lib/widgets.js";
import { listed } from "../lib/words.js";
import { more, textField } from "./controls.js";
import { sheetName, subjectOf } from "./desk.js";
import { tell } from "./words.js";

/** @import { Expired, Passage, Scene, ScreenResource, Summary } from "gen/wodapi" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Chronicle } from "./chronicle.js" */

/** @param {Scene} scene */
export function turnOrder(scene) {
  const heading = h("p.row.spread", null, h("strong", null, scene.scene_id), h("span.badge", null, `Round ${scene.round}`));
  return [heading, h("ol.initiative", null, scene.order.map((actor) =>
    h("li", { "aria-current": Boolean(actor.current) },
      h("b", null, actor.initiative_score),
      h("span.name", null, actor.name),
      (actor.cannot_act ?? actor.status) && h("span.badge.warn", null, actor.cannot_act ?? actor.status),
      actor.current && !actor.cannot_act && h("span.badge.live", null, "acts"))))];
}

/** @param {() => unknown} advance */
export function nextTurn(advance) {
  return button(["Next turn", icon("forward")], advance, { "data-action": "advance" });
}

/**
 * Puts into sentences what time did to the cast.
 * @param {Expired[]} [expired]
 * @param {Passage[]} [passages]
 */
export function aftermath(expired = [], passages = []) {
  return [...expired.map(({ name, effect_name }) => `${effect_name} has ended for ${name}.`), ...passages.map(({ name, events }) => `${name}: ${events.join("; ")}.`)];
}

/**
 * @param {Chronicle} chronicle
 * @param {ScreenResource} view
 */
export function scenes(chronicle, { scenes: open, version }) {
  const scene = open.find(({ scene_id }) => scene_id === chronicle.sceneID);
  const seen = { scene_id: scene?.scene_id ?? "", expected_version: version };
  return panel("Turn order",
    open.length > 1 && h("div.row.scenes", { role: "group", "aria-label": "Open scenes" }, open.map(({ scene_id }) => scene_id).sort().map((sceneID) =>
      button(sceneID, () => chronicle.show({ sceneID }), { "aria-pressed": sceneID === chronicle.sceneID }))),
    scene && h("div.stack.scene", null,
      turnOrder(scene),
      h("div.row.spread", null,
        nextTurn(() => chronicle.act("advance_turn", seen, ({ skipped, expired, regenerated }) =>
          tell(skipped?.length ? `Passed over: ${listed(skipped)}.` : "", ...aftermath(expired, regenerated)))),
        button("End scene", () => chronicle.act("wod_end_scene", seen, ({ expired }) => tell(...aftermath(expired))), { class: "quiet" }))),
    h("div", { key: `${scene?.scene_id} ${chronicle.timesDone("roll_initiative_for_scene")}` },
      scene && [joinScene(chronicle, scene), rollAgain(chronicle, scene)],
      newScene(chronicle, open)));
}

/** @param {Chronicle} chronicle */
function ableToFight({ cast }) {
  return cast.filter(({ retired, status }) => !retired && status !== "Dead");
}

/**
 * @param {Scene} scene
 * @param {Summary} member
 */
function isIn({ order }, member) {
  return order.some((actor) => sheetName(actor) === sheetName(member));
}

/**
 * @param {Summary[]} members
 * @param {(member: Summary) => boolean} ticked
 */
function actorBoxes(members, ticked) {
  return h("div", null, members.map((member) =>
    h("div", { key: sheetName(member) }, checkbox("actor", member.name, { value: sheetName(member), checked: ticked(member) }))));
}

/**
 * @param {Chronicle} chronicle
 * @param {Fields} fields
 * @param {{scene_id: string, round?: number, join?: boolean}} scene
 * @param {Scene["order"]} [earlier] Its names stay, since one may be all that the players know of somebody.
 */
function rollInitiative(chronicle, fields, scene, earlier = []) {
  const actors = fields.all("actor").map((sheet) => ({ ...subjectOf(sheet), name: earlier.find((actor) => sheetName(actor) === sheet)?.name }));
  if (actors.length === 0) return complain("Tick who takes part.");
  return chronicle.act("roll_initiative_for_scene", { ...scene, actors }, ({ scene_id, dropped }) => {
    chronicle.show({ sceneID: scene_id });
    if (dropped?.length) tell(`No longer in the order: ${listed(dropped)}.`);
  });
}

/**
 * @param {Chronicle} chronicle
 * @param {Scene} scene
 */
function joinScene(chronicle, scene) {
  const outside = ableToFight(chronicle).filter((member) => !isIn(scene, member));
  return outside.length > 0 && more("Bring somebody in", form({ class: "stack join-scene" },
    (fields) => rollInitiative(chronicle, fields, { scene_id: scene.scene_id, join: true }),
    actorBoxes(outside, () => false),
    h("button.button", null, icon("die"), "Join")));
}

/**
 * @param {Chronicle} chronicle
 * @param {Scene} scene
 */
function rollAgain(chronicle, scene) {
  const sheetless = scene.order.filter(({ character_id, npc_id }) => !character_id && !npc_id).map(({ name }) => name);
  return more("Everybody rolls again", form({ class: "stack roll-again" },
    (fields) => rollInitiative(chronicle, fields, { scene_id: scene.scene_id, round: scene.round }, scene.order),
    actorBoxes(ableToFight(chronicle), (member) => isIn(scene, member)),
    h("p.muted.small", null, "Whoever is not ticked leaves the order.", sheetless.length > 0 && ` So will ${listed(sheetless)}, having no sheet to roll from.`),
    h("button.button", null, icon("die"), "Roll again")));
}

/**
 * @param {Chronicle} chronicle
 * @param {Scene[]} open
 */
function newScene(chronicle, open) {
  const able = ableToFight(chronicle);
  if (able.length === 0) return h("p.muted", null, "A scene needs somebody in it.");
  /** @param {string} name As the server compares them. */
  const folded = (name) => name.toLowerCase().replace(/['’]/g, "").split(/[^\p{L}\p{N}\p{M}]+/u).filter(Boolean).join(" ") || name;
  /** @param {Fields} fields */
  const submit = (fields) => {
    const scene_id = fields.text("scene");
    if (open.some((scene) => folded(scene.scene_id) === folded(scene_id))) return complain("A scene of that name is open. Bring somebody into it, or choose another name.");
    return rollInitiative(chronicle, fields, { scene_id });
  };
  return h("details.more", { key: "new" }, h("summary", null, open.length ? "Roll initiative for another scene" : "Roll initiative"), form({ class: "stack new-scene" }, submit,
    textField("Name of the scene", "scene", NameMaxLength, { required: true }),
    actorBoxes(able, (member) => Boolean(member.character_id)),
    h("button.button", null, icon("die"), "Start")));
}
