// What the storyteller's page and a player's share: one sheet, its dice, and the way to act on them.

import { sleep } from "../lib/rpc.js";
import { sentence } from "../lib/words.js";
import { tell } from "./words.js";

/** @import * as api from "gen/wodapi" */
/** @import { Tools } from "../lib/client.js" */
/** @import { Stage } from "../lib/stage.js" */

/** @typedef {Pick<api.Who, "character_id" | "npc_id">} Subject */

/** Clicks this close together become one call, and so one step to undo. */
const GATHER_MS = 450;

export class Desk {
  /** @type {api.ScreenResource | api.PlayerView | undefined} */
  view;
  /** @type {string[]} The traits that the next roll adds up. */
  traits = [];
  /** @type {Map<string | undefined, boolean>} By sheet, where Secret has been ticked or unticked. */
  #secrets = new Map();
  /** Counts finished actions by tool, so that a form can start afresh after its own. */
  #done = new Map(/** @type {[string, number][]} */ ([]));
  /** @type {{key: string, total: number, last: number} | undefined} */
  #gathering;
  /** @type {() => Promise<void>} */
  refresh = async () => {};

  /**
   * @param {Stage} stage
   * @param {boolean} storyteller
   */
  constructor(stage, storyteller) {
    this.stage = stage;
    this.storyteller = storyteller;
  }

  get sheet() {
    return this.view?.sheet;
  }

  /** @returns {Subject} */
  get subject() {
    return { character_id: this.sheet?.character_id, npc_id: this.sheet?.npc_id };
  }

  /** Whether the sheet's rolls are hidden, whichever form makes them. An antagonist's start so. */
  get secret() {
    return this.#secrets.get(this.sheet?.uri) ?? Boolean(this.sheet?.npc_id);
  }

  set secret(hidden) {
    this.#secrets.set(this.sheet?.uri, hidden);
    this.stage.redraw();
  }

  /**
   * A key for a form that should be blank for each sheet, and again once its tool has worked.
   * @param {keyof api.ToolsByName} tool
   */
  freshAfter(tool) {
    return `${this.sheet?.uri} ${this.timesDone(tool)}`;
  }

  /** @param {keyof api.ToolsByName} tool */
  timesDone(tool) {
    return this.#done.get(tool) ?? 0;
  }

  /**
   * @template {keyof api.ToolsByName} Name
   * @param {Name} tool
   * @param {Tools[Name]["input"]} input
   */
  async call(tool, input) {
    const result = await this.stage.client.call(tool, { ...input, chronicle: this.view?.chronicle });
    this.#done.set(tool, this.timesDone(tool) + 1);
    return result;
  }

  /**
   * Makes one call as a person's action, and shows what it did.
   * @template {keyof api.ToolsByName} Name
   * @param {Name} tool
   * @param {Tools[Name]["input"]} input
   * @param {(result: Tools[Name]["output"]) => void} [then]
   */
  act(tool, input, then) {
    return this.stage.attempt(async () => {
      const result = await this.call(tool, input);
      then?.(result);
      await this.refresh();
    });
  }

  /**
   * @param {Subject} subject
   * @param {Record<string, unknown>} updates
   */
  updateSheet({ character_id, npc_id = 0 }, updates) {
    return character_id ? this.call("update_character", { character_id, updates }) : this.call("update_antagonist", { npc_id, updates });
  }

  /**
   * Changes the shown sheet, as a person's action.
   * @param {Record<string, unknown>} updates
   * @param {(result: api.UpdateResult) => void} [then]
   */
  update(updates, then) {
    const { subject } = this;
    return this.stage.attempt(() => this.updateSheet(subject, updates).then(then).then(this.refresh));
  }

  /**
   * Adds up quick clicks on one control, and sends their sum once they pause.
   * @param {string} control
   * @param {number} amount
   * @param {(total: number) => Promise<unknown>} send
   */
  gather(control, amount, send) {
    const key = `${this.sheet?.uri} ${control}`;
    if (this.#gathering?.key === key) {
      this.#gathering.total += amount;
      this.#gathering.last = performance.now();
      return;
    }
    const clicks = (this.#gathering = { key, total: amount, last: performance.now() });
    void this.stage.attempt(async () => {
      while (this.#gathering === clicks && performance.now() - clicks.last < GATHER_MS) await sleep(GATHER_MS / 5);
      if (this.#gathering === clicks) this.#gathering = undefined;
      await send(clicks.total);
      await this.refresh();
    }, { repeatable: true });
    this.stage.redraw();
  }

  /** @param {string} trait */
  toggle(trait) {
    this.traits = this.traits.includes(trait) ? this.traits.filter((other) => other !== trait) : [...this.traits, trait];
    this.stage.redraw();
  }

  /** @param {api.RollWodPoolInput} pool */
  roll(pool) {
    return this.act("roll_wod_pool", { ...this.subject, secret: this.secret, ...pool }, (roll) => {
      const leftOpen = roll.modifiers?.filter((note) => note.includes("storyteller")) ?? [];
      tell(...leftOpen.map((note) => `${sentence(note)}.`));
      if (roll.tally) tell(roll.botch ? "The botch wipes out the tally." : `${roll.tally.name}: ${roll.tally.successes} of ${roll.tally.goal} successes.`);
      this.stage.venue.chat?.inform(`I made roll ${roll.roll_id} of chronicle ${roll.chronicle}: ${roll.rolls.join(" ")} at difficulty ${roll.difficulty}, ${roll.outcome} (successes: ${roll.successes}).`);
    });
  }
}

/**
 * The name of a sheet in an address or a form.
 * @param {Subject} subject
 */
export function sheetName({ character_id, npc_id }) {
  return character_id ? `character-${character_id}` : `npc-${npc_id}`;
}

/**
 * @param {string} name From sheetName.
 * @returns {Subject}
 */
export function subjectOf(name) {
  const [kind, id] = name.split("-");
  return kind === "npc" ? { npc_id: Number(id) } : { character_id: Number(id) };
}
