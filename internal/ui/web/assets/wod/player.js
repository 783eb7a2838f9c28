// One character as their player sees them, laid out for a phone.

import { expand } from "../lib/client.js";
import { classes, h } from "../lib/dom.js";
import { Refusal } from "../lib/rpc.js";
import { remembered } from "../lib/storage.js";
import { button, iconButton, panel } from "../lib/widgets.js";
import { effects, experience, inventory } from "./belongings.js";
import { Desk } from "./desk.js";
import { roller, rollLog } from "./dice.js";
import { turnOrder } from "./scenes.js";
import { sheetView, toRoller } from "./sheet.js";
import { storyLog } from "./story.js";
import { clockLabel } from "./words.js";

/** @import { Correction, PlayerView } from "gen/wodapi" */
/** @import { Screen, Stage } from "../lib/stage.js" */

const TEMPLATE = "wod://chronicles/{chronicle}/players/{character_id}";
const TABS = /** @type {const} */ (["Sheet", "Dice", "Gear", "Story"]);

export class Player extends Desk {
  /** @type {PlayerView | undefined} */
  view = undefined;
  /** @type {typeof TABS[number]} */
  tab = "Sheet";
  /** @type {{chronicle: string, character_id: number} | undefined} */
  #place;

  /**
   * @param {Stage} stage
   * @param {{chronicle: string, character_id: number}} [place] Without it, the connection's token says who this is.
   */
  constructor(stage, place) {
    super(stage, false);
    this.refresh = stage.loader(() => this.#load());
    if (place) this.#follow(place);
    else void this.refresh();
  }

  /** @param {{chronicle: string, character_id: number}} place */
  #follow(place) {
    this.#place = place;
    this.stage.venue.channel.follow(expand(TEMPLATE, place), this.refresh);
  }

  async #load() {
    const { client } = this.stage;
    try {
      if (this.#place) return void (this.view = await client.read(TEMPLATE, this.#place));
    } catch (error) {
      const renamed = error instanceof Refusal && error.name === "FORBIDDEN";
      if (!renamed) throw error;
    }
    this.view = await client.call("wod_player_view", {});
    this.#follow({ chronicle: this.view.chronicle, character_id: this.view.sheet.character_id ?? 0 });
  }

  /** @param {Player["tab"]} tab */
  turnTo(tab) {
    this.tab = tab;
    this.stage.redraw();
    scrollTo(0, 0);
  }
}

/**
 * @param {Player} player
 * @returns {Screen}
 */
export function playerScreen(player) {
  return () => {
    const { view, tab } = player;
    if (!view) return player.stage.placeholder();
    const pages = {
      Sheet: () => [sheetView(player, view.sheet), effects(player, view.sheet), toRoller(player, () => player.turnTo("Dice"))],
      Dice: () => [roller(player), rollLog(view.rolls)],
      Gear: () => [inventory(player, view.sheet, view.items), experience(player, view.sheet, view.prices ?? [])],
      Story: () => [
        view.scenes.map((scene) => panel("Turn order", turnOrder(scene))),
        panel("The story so far", view.story.length ? storyLog(view.story) : h("p.muted", null, "The storyteller has shared nothing yet.")),
      ],
    };
    return h("div.stack.wod.own-view", null,
      status(view),
      corrections(player, view),
      h("nav.tabs", { "aria-label": "Parts of your view" }, TABS.map((name) => button(name, () => player.turnTo(name), { "aria-pressed": name === tab }))),
      h("div.stack", { key: tab }, pages[tab]()));
  };
}

/** @param {PlayerView} view */
function status({ chronicle, clock, scenes, sheet }) {
  const scene = scenes.find(({ order }) => order.some((actor) => actor.character_id === sheet.character_id));
  const due = scene?.current_actor?.character_id === sheet.character_id;
  return h("div.status", { class: classes({ due }) },
    h("div", null,
      h("h1", null, chronicle),
      h("p", { role: "status", class: due ? "" : "muted" }, scene && `Round ${scene.round}: ${due ? "your turn" : `${scene.current_actor?.name} acts`}.`)),
    h("span.badge", null, clockLabel(clock)));
}

/**
 * What the storyteller has taken back or brought back, until the player has dismissed it.
 * @param {Player} player
 * @param {PlayerView} view
 */
export function corrections(player, { sheet, corrections: latest = [] }) {
  const dismissed = remembered(`corrections.${sheet.uri}`, "");
  const unread = latest.slice(0, [...latest.map(mark), dismissed.get()].indexOf(dismissed.get()));
  const dismiss = () => {
    dismissed.set(mark(latest[0]));
    player.stage.redraw();
  };
  return h("div.corrections", { role: "status" }, unread.length > 0 && h("div.note.row.spread.correction", null,
    h("div", null, unread.map(({ text }) => h("p", null, text))),
    iconButton("close", "Dismiss", dismiss)));
}

/** @param {Correction} correction */
function mark({ version, timestamp }) {
  return `${version} ${timestamp}`;
}
