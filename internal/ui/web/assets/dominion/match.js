// One Dominion game as this person sees it: what is known, and every action.

import { expand } from "../lib/client.js";
import { Seating } from "../lib/seating.js";

/** @import { Result, Zone } from "gen/dominionapi" */
/** @import { Place } from "../lib/place.js" */
/** @import { Stage } from "../lib/stage.js" */

/** @typedef {{zone: Zone, name: string, place: number}} Reading */

export class Match {
  /** @type {Result | undefined} */
  game;
  /** The last version, once the game is over; else 0. */
  finalVersion = 0;
  /** @type {number[]} The places of the cards chosen so far, among those shown. */
  chosen = [];
  /** @type {Reading | undefined} The card that is open. */
  reading;
  /** @type {Result["hint"]} */
  hint;
  /** Card texts are shown even where the screen is narrow. */
  spelledOut = false;
  /** A move was made in a frame, and the chat has not been asked to go on. */
  untold = false;
  /** @type {number | undefined} */
  #atVersion;
  #refresh;

  /**
   * @param {Stage} stage
   * @param {Place} place
   */
  constructor(stage, place) {
    this.stage = stage;
    this.place = place;
    this.#refresh = stage.live(expand("dominion://games/{gameId}", { gameId: place.id }), () => this.#load());
    this.seating = new Seating(stage, place, this.#refresh);
  }

  /** Until the table is full, the game shows everybody the public view. */
  get seat() {
    return this.game?.gameState?.yourSeat ?? this.seating.table?.seat;
  }

  /** Whether the seat that is shown is the person's to play. In a chat, the agent's own seat is. */
  get seated() {
    return Boolean(this.seat) && (this.place.playing || Boolean(this.stage.venue.chat));
  }

  get due() {
    return this.seated && !this.finalVersion && !this.seating.gathering && Boolean(this.game?.validMoves?.length);
  }

  get #seat() {
    return { gameId: this.place.id, playerToken: this.place.token };
  }

  /** The version of a finished game that is shown, or is about to be. */
  get version() {
    return this.#atVersion ?? this.finalVersion;
  }

  async #load() {
    const game = await this.place.look(() =>
      this.stage.client.call("game_observe", { ...this.#seat, detail_level: "full", sinceVersion: 0, atVersion: this.#atVersion }));
    const { gameOver, players = [], hand } = game.gameState ?? {};
    const version = game.version ?? 0;
    if (version >= this.finalVersion) await this.seating.sync(version, [gameOver, Boolean(hand), players.map((p) => [p.name, p.bot, p.open])]);
    if (JSON.stringify([game.pendingEffect, hand]) !== JSON.stringify([this.game?.pendingEffect, this.game?.gameState?.hand])) this.chosen = [];
    if (version !== this.game?.version) this.hint = undefined;
    if (gameOver) this.finalVersion = Math.max(this.finalVersion, version);
    this.game = game;
  }

  /** @param {Partial<Pick<Match, "chosen" | "reading" | "spelledOut" | "untold">>} changes */
  show(changes) {
    Object.assign(this, changes);
    this.stage.redraw();
  }

  /** @param {number} version */
  stepTo(version) {
    this.#atVersion = version === this.finalVersion ? undefined : version;
    this.stage.redraw();
    void this.#refresh();
  }

  /** @param {string} move */
  play(move) {
    const expectedVersion = this.game?.version;
    return this.stage.attempt(async () => {
      const { version } = await this.stage.client.call("game_execute", { ...this.#seat, move, detail_level: "minimal", expectedVersion });
      // The move itself may name cards that only this seat has seen.
      this.stage.venue.chat?.inform(`I moved on the board of Dominion game ${this.place.id}, which is now at version ${version}.`);
      this.untold = true;
      await this.#refresh();
    });
  }

  /**
   * @param {"join" | "reissue_token"} command
   * @param {number} seat
   * @param {string} [name]
   */
  sit(command, seat, name) {
    return this.stage.attempt(async () => {
      this.place.take(await this.stage.client.call("game_session", { command, gameId: this.place.id, seat, name }));
      await this.#refresh();
    });
  }

  askHint() {
    return this.stage.attempt(async () => {
      const { hint, version } = await this.stage.client.call("game_observe", { ...this.#seat, detail_level: "minimal", hint: true });
      if (version === this.game?.version) this.hint = hint;
    }, { alongside: true });
  }

  /** Plays on in a game against bots that the agent began. */
  takeOver() {
    this.place.take({});
    this.stage.redraw();
  }
}
