// World of Darkness inside a chat. It shows only what the call was about, since
// the person may be a player, to whom the rest of the cast is a secret.

import { expand } from "../lib/client.js";
import { h } from "../lib/dom.js";
import { runFrame } from "../lib/frame.js";
import { effects } from "./belongings.js";
import { roller, rollLog, rollView } from "./dice.js";
import { corrections, Player } from "./player.js";
import { nextTurn, turnOrder } from "./scenes.js";
import { sheetView, toRoller } from "./sheet.js";

/** @import { Roll, Scene, Sheet, Stamp } from "gen/wodapi" */
/** @import { Screen, Stage } from "../lib/stage.js" */

void runFrame((stage, /** @type {{reason?: string}} */ { reason }, /** @type {Stamp & (Sheet | Scene | Roll)} */ result) => {
  if ("scene_id" in result) return sceneScreen(stage, result.chronicle, result.scene_id);
  if ("roll_id" in result) return () => h("ol", null, rollView({ ...result, reason, text: result.modifiers?.join("; ") ?? "No modifiers." }));
  return sheetScreen(new Player(stage, { chronicle: result.chronicle, character_id: result.character_id ?? 0 }));
});

/**
 * @param {Stage} stage
 * @param {string} chronicle
 * @param {string} scene_id
 * @returns {Screen}
 */
function sceneScreen(stage, chronicle, scene_id) {
  const template = "wod://chronicles/{chronicle}/scenes/{scene_id}";
  /** @type {Scene | undefined} */
  let scene;
  const refresh = stage.live(expand(template, { chronicle, scene_id }), async () => (scene = await stage.client.read(template, { chronicle, scene_id })));
  const advance = () => stage.attempt(() => stage.client.call("advance_turn", { chronicle, scene_id }).then(refresh));
  return () => (scene ? h("section.panel", null, turnOrder(scene), nextTurn(advance)) : stage.placeholder());
}

/**
 * @param {Player} player
 * @returns {Screen}
 */
function sheetScreen(player) {
  return () => {
    const { view } = player;
    if (!view) return player.stage.placeholder();
    const own = view.rolls.filter((roll) => roll.character_id === view.sheet.character_id).slice(0, 3);
    return h("div.table.wod", null,
      h("div.stack", null, corrections(player, view), sheetView(player, view.sheet), effects(player, view.sheet), toRoller(player, () => document.querySelector(".roller")?.scrollIntoView({ block: "center" }))),
      h("div.side", null, roller(player), own.length > 0 && rollLog(own)));
  };
}
