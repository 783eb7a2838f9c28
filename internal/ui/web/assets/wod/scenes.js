// Turn orders.

import { NameMaxLength } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/messages.js";
import { button, checkbox, form, panel } from "../lib/widgets.js";
import { more, textField } from "./controls.js";
import { sheetName, subjectOf } from "./desk.js";
import { tell } from "./words.js";

/** @import { Expired, Passage, Scene, ScreenResource } from "gen/wodapi" */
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
      actor.current && h("span.badge.live", null, "acts"))))];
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
        nextTurn(() => chronicle.act("advance_turn", seen, ({ expired, regenerated }) => tell(...aftermath(expired, regenerated)))),
        button("End scene", () => chronicle.act("wod_end_scene", seen, ({ expired }) => tell(...aftermath(expired))), { class: "quiet" }))),
    initiative(chronicle, open));
}

/**
 * @param {Chronicle} chronicle
 * @param {Scene[]} open
 */
function initiative(chronicle, open) {
  const able = chronicle.cast.filter(({ retired, status }) => !retired && status !== "Dead");
  /** @param {Fields} fields */
  const submit = (fields) => {
    const actors = fields.all("actor").map(subjectOf);
    if (actors.length === 0) return complain("Tick who takes part.");
    const scene_id = fields.text("scene");
    const round = open.find((scene) => scene.scene_id.toLowerCase() === scene_id.toLowerCase())?.round;
    return chronicle.act("roll_initiative_for_scene", { scene_id, actors, round }, (rolled) => chronicle.show({ sceneID: rolled.scene_id }));
  };
  return able.length === 0 ? h("p.muted", null, "A scene needs somebody in it.") : h("div", { key: chronicle.timesDone("roll_initiative_for_scene") },
    more("Roll initiative", form({ class: "stack new-scene" }, submit,
      textField("Scene: a new one, or an open one to roll again", "scene", NameMaxLength, { required: true }),
      h("div", null, able.map((member) => checkbox("actor", member.name, { key: sheetName(member), value: sheetName(member), checked: Boolean(member.character_id) }))),
      h("button.button", null, icon("die"), "Start"))));
}
