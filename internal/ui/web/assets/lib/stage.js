// What a screen stands on. The page and the frames each supply one, so that the
// same screens run in both.

import { Client } from "./client.js";
import { h } from "./dom.js";
import { adoptMessages, clearMessages, complain, messagesView, notify, retract } from "./messages.js";
import { worded } from "./refusals.js";
import { sleep } from "./rpc.js";
import { currentTap } from "./taps.js";

/** @import { Channel } from "./client.js" */
/** @import { Children, Props } from "./dom.js" */

/**
 * A screen is set up once, and returns the function that describes it.
 * @typedef {() => Children} Screen
 */

/**
 * What differs between the page and a frame.
 * @typedef {object} Venue
 * @property {Channel} channel
 * @property {() => void} draw
 * @property {(name: string, type: string, text: string) => Promise<void>} [download]
 * @property {() => boolean} [offline]
 * @property {Chat} [chat] Present in a frame.
 */

/**
 * The conversation around a frame. Tell it only what every player may know.
 * @typedef {object} Chat
 * @property {(text: string) => void} inform Adds to what the model reads on its next turn.
 * @property {(text: string) => Promise<void>} [say] Sends a message as the person.
 */

/** Lets a move's reply and its notification share one read. */
const GATHER_MS = 25;
const RETRY_MS = 5000;
const ALREADY_SENT = "That is already on its way.";

/**
 * @typedef {object} Manner
 * @property {boolean} [repeatable] Every click counts, however quick: five on Wound are five wounds.
 * @property {boolean} [alongside] It neither waits for other actions nor holds them up, as suits a hint or a resignation.
 */

export class Stage {
  /** The actions that keep their order, as one promise. */
  #queue = Promise.resolve();
  #queued = 0;
  #underWay = 0;
  #loadProblem = "";
  #drawing = false;
  #shownInPlace = false;
  /** @type {Set<string>} A notice that comes with every read is told once. */
  #noticed = new Set();

  /** @param {Venue} venue */
  constructor(venue) {
    this.venue = venue;
    this.client = new Client(venue.channel, (notice) => {
      if (!this.#noticed.has(notice)) notify(notice);
      this.#noticed.add(notice);
    });
    adoptMessages(() => this.redraw());
  }

  /** Whether an action is on its way to the server, other than those that run alongside. */
  get busy() {
    return this.#queued > 0;
  }

  redraw() {
    if (this.#drawing) return;
    this.#drawing = true;
    queueMicrotask(() => {
      this.#drawing = false;
      this.venue.draw();
    });
  }

  /**
   * Runs a person's action after those before it, and words its failure. A
   * double tap runs it once, and so do clicks on a control that is still waiting.
   *
   * The action may start later than the click. Read what the person saw, above
   * all the version, before calling this, and not inside the action.
   * @param {() => Promise<unknown>} action
   * @param {Manner} [manner]
   */
  async attempt(action, { repeatable = false, alongside = false } = {}) {
    const tap = repeatable ? undefined : currentTap();
    if (tap) {
      tap.spent = true;
      if (tap.control.dataset.waiting === tap.label) return notify(ALREADY_SENT);
      tap.control.dataset.waiting = tap.label;
    }
    clearMessages();
    this.#underWay++;
    const start = alongside ? Promise.resolve() : this.#queue;
    const done = start.then(action).then(() => {}, (error) => complain(worded(error)));
    if (!alongside) {
      this.#queued++;
      this.#queue = done.then(() => void this.#queued--);
    }
    await done;
    this.#underWay--;
    delete tap?.control.dataset.waiting;
    retract(ALREADY_SENT);
    this.redraw();
  }

  /**
   * Returns a function that runs load and redraws. Loads never overlap, and
   * calls that come close together share one.
   * @param {() => Promise<unknown>} load
   * @returns {() => Promise<void>}
   */
  loader(load) {
    let running = Promise.resolve();
    /** @type {Promise<void> | undefined} */
    let queued;
    let retry = 0;
    const run = async () => {
      queued = undefined;
      clearTimeout(retry);
      try {
        await load();
        this.#loadProblem = "";
      } catch (error) {
        this.#loadProblem = worded(error);
        if (error instanceof Error && ["RATE_LIMITED", "STORE_UNAVAILABLE"].includes(error.name)) retry = setTimeout(refresh, RETRY_MS);
      }
      this.redraw();
    };
    /** @returns {Promise<void>} */
    const refresh = () => (queued ??= running = running.then(() => sleep(GATHER_MS)).then(run));
    return refresh;
  }

  /**
   * Runs load now and whenever the resource changes.
   * @param {string} uri
   * @param {() => Promise<unknown>} load
   */
  live(uri, load) {
    const refresh = this.loader(load);
    this.venue.channel.follow(uri, refresh);
    return refresh;
  }

  /** What a screen shows until its first load has come. */
  placeholder() {
    if (!this.#loadProblem) return h("p.loading", { role: "status" }, "Setting the table…");
    this.#shownInPlace = true;
    return h("section.panel.narrow", { role: "alert" },
      h("h1", null, "This table can’t be shown"),
      h("p", null, this.#loadProblem),
      !this.venue.chat && h("a.button", { href: "#/" }, "Back to the games"));
  }

  /**
   * Describes a screen, with the messages for the person.
   * @param {Screen} screen
   * @param {Props} [props] For the main element.
   */
  view(screen, props) {
    this.#shownInPlace = false;
    const content = screen();
    let standing = this.#loadProblem && !this.#shownInPlace ? `This may be out of date. ${this.#loadProblem}` : "";
    if (this.#underWay > 0 && this.venue.offline?.()) standing = "No connection. What you did will be sent as soon as it is back.";
    return [h("main", { ...props, "aria-busy": this.#underWay > 0 }, content), messagesView(standing)];
  }
}
