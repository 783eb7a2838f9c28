// One chronicle as its storyteller sees it.

import { expand } from "../lib/client.js";
import { remembered } from "../lib/storage.js";
import { Desk, sheetName } from "./desk.js";

/** @import * as api from "gen/wodapi" */
/** @import { Stage } from "../lib/stage.js" */
/** @import { Subject } from "./desk.js" */

/** How many changes the history shows at first, and at most. */
const CHANGES = { step: 15, most: 45 };

export class Chronicle extends Desk {
  /** @type {api.ScreenResource | undefined} */
  view = undefined;
  /** @type {api.LinesResource | undefined} */
  blanks;
  /** @type {api.Template[]} */
  templates = [];
  /** @type {api.Change[] | undefined} The latest, while the history is open. */
  changes;
  hasEarlierChanges = false;
  #changesWanted = 0;
  /** The name of the sheet that is in the editor, so that no other ever takes its place there. */
  #edited;
  /** @type {string | undefined} The scene in front. It stays there while others open. */
  sceneID;
  /** @type {{character_id: number, link: string} | undefined} The server shows a link only once. */
  invitation;
  /** @type {{query: string, entries: api.JournalEntry[], next_cursor?: number} | undefined} What a search of the story has found. */
  found;
  /** @type {Map<string, Record<string, number>>} By sheet, the dots that were clicked and have not come back yet. */
  #drafts = new Map();
  #name;
  #shown;

  /**
   * @param {Stage} stage
   * @param {string} name
   * @param {string | null} shown The sheet that the address names.
   */
  constructor(stage, name, shown) {
    super(stage, true);
    this.#name = name;
    this.#edited = remembered(`editing.${name}`, "", "sessionStorage");
    this.#shown = shown && /^(character|npc)-[1-9]\d{0,8}$/.test(shown) ? shown : "first";
    this.refresh = stage.live(expand("wod://chronicles/{chronicle}", { chronicle: name }), () => this.#load());
  }

  async #load() {
    const { client } = this.stage;
    if (!this.blanks) [this.blanks, { templates: this.templates }] = await Promise.all([client.read("wod://lines"), client.read("wod://templates")]);
    const asked = this.#shown;
    const view = await client.read("wod://chronicles/{chronicle}/screen/{sheet}", { chronicle: this.#name, sheet: asked });
    // Which sheet comes first changes with the cast, so the page keeps to the one that it got.
    if (view.sheet && asked === this.#shown) this.#shown = sheetName(view.sheet);
    if (view.sheet?.uri !== this.sheet?.uri) this.traits = [];
    if (!view.scenes.some(({ scene_id }) => scene_id === this.sceneID)) this.sceneID = view.scenes.at(0)?.scene_id;
    this.view = view;
    if (this.#changesWanted === 0) return;
    const { changes = [], next_cursor } = await this.call("wod_history", { limit: this.#changesWanted });
    this.changes = changes;
    this.hasEarlierChanges = Boolean(next_cursor) && this.#changesWanted < CHANGES.most;
  }

  /**
   * @param {boolean} wanted
   * @param {boolean} [further]
   */
  listChanges(wanted, further = false) {
    this.#changesWanted = wanted ? CHANGES.step + (further ? this.#changesWanted : 0) : 0;
    if (wanted) void this.refresh();
    else this.changes = undefined;
  }

  get editing() {
    return this.#edited.get() === sheetName(this.subject);
  }

  /** @param {boolean} editing */
  edit(editing) {
    this.#edited.set(editing ? sheetName(this.subject) : "");
    this.stage.redraw();
  }

  get cast() {
    return [...(this.view?.characters ?? []), ...(this.view?.antagonists ?? [])];
  }

  /**
   * @param {Subject} subject
   * @param {boolean} [editing]
   */
  open(subject, editing = false) {
    this.#shown = sheetName(subject);
    this.#edited.set(editing ? this.#shown : "");
    history.replaceState(null, "", `#/wod/${encodeURIComponent(this.#name)}?sheet=${this.#shown}`);
    void this.refresh();
  }

  /** @param {Partial<Pick<Chronicle, "sceneID" | "invitation" | "found">>} state */
  show(state) {
    Object.assign(this, state);
    this.stage.redraw();
  }

  /**
   * A rating as last clicked.
   * @param {string} group
   * @param {string} trait
   * @param {number} stored
   */
  rating(group, trait, stored) {
    return this.#drafts.get(this.sheet?.uri ?? "")?.[`${group}/${trait}`] ?? stored;
  }

  /**
   * Shows a rating at once, and saves it together with those clicked just after.
   * @param {string} group The field of an update that holds the trait.
   * @param {string} trait
   * @param {number} dots
   */
  setRating(group, trait, dots) {
    const { subject, sheet } = this;
    if (!sheet) return;
    const draft = /** @type {Record<string, number>} */ ({ ...this.#drafts.get(sheet.uri), [`${group}/${trait}`]: dots, ...(group === "virtues" && this.#following(sheet, trait, dots)) });
    this.#drafts.set(sheet.uri, draft);
    this.stage.redraw();
    this.gather("dots", 1, async () => {
      const sent = this.#drafts.get(sheet.uri);
      if (!sent) return;
      try {
        await this.updateSheet(subject, byGroup(sent));
        await this.refresh();
      } finally {
        if (this.#drafts.get(sheet.uri) === sent) this.#drafts.delete(sheet.uri);
      }
    });
  }

  /**
   * While a character is being made, Willpower follows Courage and Humanity the other Virtues, unless they were set apart.
   * @param {api.Sheet} sheet
   * @param {string} virtue
   * @param {number} dots
   */
  #following(sheet, virtue, dots) {
    /** @param {string} name */
    const held = (name) => this.rating("virtues", name, sheet.virtues?.[name] ?? 0);
    if (!this.view?.creation_check || sheet.xp_earned || held("conviction") || held("instinct")) return {};
    if (virtue === "courage") return this.rating("core", "willpower", sheet.willpower) === held("courage") ? { "core/willpower": dots } : {};
    const sum = held("conscience") + held("self_control");
    const follows = ["conscience", "self_control"].includes(virtue) && this.rating("core", "humanity", sheet.humanity ?? 0) === sum;
    return follows ? { "core/humanity": sum - held(virtue) + dots } : {};
  }
}

/** @param {Record<string, number | undefined>} draft */
function byGroup(draft) {
  /** @type {Record<string, Record<string, number | undefined>>} */
  const updates = {};
  for (const [path, dots] of Object.entries(draft)) {
    const cut = path.indexOf("/");
    (updates[path.slice(0, cut)] ??= {})[path.slice(cut + 1)] = dots;
  }
  return updates;
}
