// Who is at a table of any game, and what the table tools let this person do about it.

import { guestLink } from "./invite.js";
import { notify, retract } from "./messages.js";
import { listModels } from "./players.js";
import { Refusal } from "./rpc.js";

/** @import * as api from "gen/tableapi" */
/** @import { Stage } from "./stage.js" */

/**
 * This browser at one table. A Place is one.
 * @typedef {object} Viewer
 * @property {string} game
 * @property {string} id
 * @property {boolean} guest
 * @property {string | undefined} token
 * @property {(id: string) => void} carryTo Takes its seats along to a rematch.
 */

/** The game's history keeps a table's notices, so they need not wait to be dismissed. */
const NOTICE_MS = 10000;
/** After this long without a move, the table is read again, to learn when an absent seat may be handed over. */
const LULL_MS = 60000;

export class Seating {
  /** @type {api.Table | undefined} Absent where a chat does not relay the table tools. */
  table;
  invite = "";
  /** @type {Map<number, string>} The links that the host has made here, by seat. */
  links = new Map();
  /** @type {string[]} */
  models = [];
  /** The rematch that the table names has been deleted, or has no seat for this person. */
  rematchGone = false;
  #version = 0;
  #occupants = "";
  #refresh;
  #tick = 0;
  #lull = 0;
  /** @type {number | undefined} How many of the table's notices the person has had. */
  #told;
  /** Set while the host rearranges the table, who needs no notice of that. */
  #acting = false;

  /**
   * @param {Stage} stage
   * @param {Viewer} viewer
   * @param {() => Promise<void>} refresh Loads the game again.
   */
  constructor(stage, viewer, refresh) {
    this.stage = stage;
    this.viewer = viewer;
    this.#refresh = refresh;
  }

  /**
   * Catches up with a game that has just been read. In plain play it makes no
   * call, since every call counts towards a limit.
   * @param {number} version
   * @param {unknown} occupants Anything that differs when a seat has changed hands or the game has ended.
   */
  async sync(version, occupants) {
    const { id, token } = this.viewer;
    const now = JSON.stringify([token, occupants]);
    const steady = this.table?.status === "active" && !this.table.turn_seconds && !this.table.seats.some(({ player }) => player.startsWith("model:"));
    if (now !== this.#occupants || !(steady || this.table?.version === version)) {
      const reading = this.stage.client.call("table_view", { table_id: id, token, since_version: version });
      this.table = await (this.stage.venue.chat ? reading.catch(() => undefined) : reading);
      if (this.hosting && !this.invite) {
        const [invited, { models }] = await Promise.all([this.#manage("invite"), listModels(this.stage.client)]);
        this.#keepInvite(invited);
        this.models = models;
      }
    }
    this.#version = version;
    this.#occupants = now;
    this.#awaitHandOver();
  }

  #awaitHandOver() {
    const { table } = this;
    clearTimeout(this.#lull);
    if (!table || table.host || !this.viewer.token || table.status === "finished") return;
    const readAgain = () => {
      this.#occupants = "";
      void this.#refresh();
    };
    if (table.version < this.#version) this.#lull = setTimeout(readAgain, LULL_MS);
    else if (table.hand_over_at) this.#lull = setTimeout(() => this.stage.redraw(), Date.parse(table.hand_over_at) - Date.now() + 1000);
  }

  /** The seats that have held the game up for so long that this player may hand them to a bot. */
  get absent() {
    const { table } = this;
    if (!table?.hand_over_at || table.version < this.#version || Date.now() < Date.parse(table.hand_over_at)) return [];
    return table.seats.filter(({ seat, player, expected }) => expected || (table.due.includes(seat) && (player === "other" || player === "open")));
  }

  /** The people for whom a rematch waits. */
  get expected() {
    return this.table?.status === "waiting" ? this.table.seats.filter((seat) => seat.expected) : [];
  }

  /**
   * Shows those of the table's notices that have come since the page was opened. Those that come together make one message.
   * @param {string[]} notices All so far, oldest first.
   * @param {boolean} [lastOnScreen] The screen itself says what the latest does.
   */
  tell(notices, lastOnScreen = false) {
    const news = this.#acting ? "" : notices.slice(this.#told ?? notices.length, lastOnScreen ? -1 : undefined).join(" ");
    if (news) {
      notify(news);
      setTimeout(() => retract(news), NOTICE_MS);
    }
    this.#told = notices.length;
  }

  /** Whether this person may rearrange the table. In a chat, the host is the model. */
  get hosting() {
    return Boolean(this.table?.host) && this.table?.status !== "finished" && !this.stage.venue.chat;
  }

  /** Whether the game is held up until its open seats are taken. */
  get gathering() {
    return this.table?.status === "waiting" && this.table.due.length === 0;
  }

  /**
   * Whether a seat is the caller's own agent's, and so can be moved to this browser.
   * @param {number} seat
   */
  mayTakeOver(seat) {
    return !this.viewer.guest && (!this.table || this.table.seats[seat - 1]?.player === "me");
  }

  /** The seconds for which the model that is due has been asked, if one is. Asking keeps the screen ticking. */
  secondsAsked() {
    if (!this.table?.asked_since) return undefined;
    this.#keepTicking();
    return Math.max(0, Math.floor((Date.now() - Date.parse(this.table.asked_since)) / 1000));
  }

  #keepTicking() {
    clearTimeout(this.#tick);
    this.#tick = setTimeout(() => this.stage.redraw(), 1000);
  }

  /** The seconds that the turn timer has left, if it runs. Asking keeps the screen ticking. */
  secondsLeft() {
    const { deadline, turn_seconds } = this.table ?? {};
    if (!deadline || !turn_seconds) return undefined;
    this.#keepTicking();
    return Math.min(turn_seconds, Math.max(0, Math.ceil((Date.parse(deadline) - Date.now()) / 1000)));
  }

  /**
   * @param {api.Command} command
   * @param {Partial<api.TableManageInput>} [more]
   */
  #manage(command, more) {
    return this.stage.client.call("table_manage", { table_id: this.viewer.id, command, ...more });
  }

  /** @param {api.HostedTable} invited */
  #keepInvite({ invite, url }) {
    this.invite = guestLink(`${this.viewer.game}/${this.viewer.id}?invite=${invite}`, url);
  }

  /** @param {() => Promise<unknown>} call */
  #act(call) {
    return this.stage.attempt(async () => {
      this.#acting = true;
      try {
        await call();
        this.#occupants = "";
        await this.#refresh();
      } finally {
        this.#acting = false;
      }
    });
  }

  /**
   * @param {number} seat
   * @param {string} player As table_create names players.
   */
  replace(seat, player) {
    const order = { seat, expected_version: this.#version };
    const removing = player === "open" && this.table?.status === "waiting";
    return this.#act(async () => {
      await (removing ? this.#manage("remove", order) : this.#manage("replace", { ...order, player }));
      this.links.delete(seat);
    });
  }

  /** @param {number} seat One of those that are absent. */
  handToBot(seat) {
    const order = { seat, player: "bot", token: this.viewer.token, expected_version: this.#version };
    return this.#act(() => this.#manage("replace", order));
  }

  /** @param {number} seat */
  makeLink(seat) {
    const order = { seat, expected_version: this.#version };
    return this.#act(async () => {
      const { link, url } = await this.#manage("seat_link", order);
      this.links.set(seat, guestLink(`${this.viewer.game}/${this.viewer.id}?link=${link}`, url));
    });
  }

  renewInvite() {
    return this.#act(async () => {
      await this.#manage("withdraw_invite");
      this.#keepInvite(await this.#manage("invite"));
    });
  }

  /**
   * Neither carries a version: others may move while the person confirms, and they still mean it.
   * @param {"resign" | "end"} command
   */
  stop(command) {
    const token = command === "resign" ? this.viewer.token : undefined;
    return this.stage.attempt(() => this.#manage(command, { token }).then(this.#refresh), { alongside: true });
  }

  /** @param {boolean} [mix] With new partners. */
  playAgain(mix) {
    const { game, guest, token } = this.viewer;
    const { rematch, host } = this.table ?? {};
    return this.stage.attempt(async () => {
      try {
        const watched = rematch && !token && !host;
        const next = await (watched ? this.stage.client.call("table_view", { table_id: rematch }) : this.#manage("rematch", { token, mix }));
        this.viewer.carryTo(next.table_id);
        location.hash = `#/${game}/${next.table_id}${guest ? "?guest" : ""}`;
      } catch (error) {
        this.rematchGone = Boolean(rematch) && error instanceof Refusal && ["NOT_ALLOWED", "GAME_NOT_FOUND", "INVALID_TOKEN"].includes(error.name);
        if (!this.rematchGone) throw error;
      }
    });
  }
}
