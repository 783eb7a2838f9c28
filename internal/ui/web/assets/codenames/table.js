// One Codenames table as this person sits at it: what is known, and every action.

import { CodenamesManageInputWordsMaxItems } from "../constants/codenames.js";
import { expand } from "../lib/client.js";
import { notify } from "../lib/messages.js";
import { SEAT_LOST } from "../lib/place.js";
import { Refusal } from "../lib/rpc.js";
import { Seating } from "../lib/seating.js";
import { remembered } from "../lib/storage.js";

/** @import * as api from "gen/codenamesapi" */
/** @import { Stage } from "../lib/stage.js" */
/** @import { Seats } from "./seats.js" */

export class Table {
  /** @type {api.CodenamesScreenOutput | undefined} */
  game;
  /** The card that awaits confirmation. */
  selected = "";
  /** @type {api.Clue | undefined} The clue that awaits confirmation. */
  draft;
  /** @type {api.CodenamesHintOutput | undefined} */
  hint;
  /** @type {number | undefined} How many of a finished game's events are shown. */
  step;
  /** A move was made in a frame, and the chat has not been asked to go on. */
  untold = false;
  /** On a shared device, the moment of the game for which the key was asked for. */
  #keyShownAt = "";
  #keyPutAway;
  /** The host's choice in the lobby: a team of bots plays as bot:easy. */
  easyBots = false;
  #leaving = false;
  #gameID;
  #seatChanged;
  #refresh;

  /**
   * @param {Stage} stage
   * @param {string} gameID
   * @param {Seats} seats
   * @param {() => void} [seatChanged] For a guest, whose connection depends on the seat.
   */
  constructor(stage, gameID, seats, seatChanged) {
    this.stage = stage;
    this.seats = seats;
    this.#gameID = gameID;
    this.#refresh = stage.live(expand("codenames://games/{game_id}", { game_id: gameID }), () => this.#load());
    this.#seatChanged = seatChanged ?? this.#refresh;
    this.#keyPutAway = remembered(`codenames.${gameID}.keyHidden`, false);
    this.seating = new Seating(stage, {
      game: "codenames",
      id: gameID,
      guest: seatChanged !== undefined,
      get token() {
        return seats.current()?.token;
      },
      carryTo: (id) => seats.carryTo(id),
    }, this.#refresh);
  }

  /** @returns {Promise<void>} */
  async #load() {
    const seat = this.seats.current();
    let game;
    try {
      game = await this.stage.client.call("codenames_screen", { game_id: this.#gameID, player_token: seat?.token });
    } catch (error) {
      if (!seat || !(error instanceof Refusal) || error.name !== "INVALID_TOKEN") throw error;
      this.seats.forget(seat.token);
      if (!this.#leaving) notify(SEAT_LOST);
      return void this.#seatChanged();
    }
    if (seat && !seat.playerID) this.seats.identify(seat.token, game.you?.player_id);
    await this.#identifyOthers();
    await this.seating.sync(game.version, [game.status, game.players]);
    this.seating.tell(game.history.flatMap((event) => event.text ?? []));
    tellOfDeal(this.game?.you, game.you);
    if (game.turn?.number !== this.game?.turn?.number || game.you?.player_id !== this.game?.you?.player_id) {
      this.draft = this.hint = undefined;
      this.selected = "";
    }
    if (game.board.some((card) => card.revealed && card.word === this.selected)) this.selected = "";
    this.game = game;
  }

  /** Learns who sits in the seats that were carried here from an earlier game. The look also tells a rematch that they have come. */
  async #identifyOthers() {
    for (const { token } of this.seats.all().filter((seat) => !seat.playerID && seat.token !== this.seats.current()?.token)) {
      const seen = await this.stage.client.call("codenames_screen", { game_id: this.#gameID, player_token: token }).catch((error) => {
        if (!(error instanceof Refusal) || error.name !== "INVALID_TOKEN") throw error;
      });
      if (seen?.you) this.seats.identify(token, seen.you.player_id);
      else this.seats.forget(token);
    }
  }

  get #moment() {
    return JSON.stringify([this.game?.you?.player_id, this.game?.turn?.number, this.game?.turn?.phase]);
  }

  /** On a shared device the key shows only when asked for, and until the turn moves on. */
  get keyHidden() {
    return this.seats.shared ? this.#keyShownAt !== this.#moment : this.#keyPutAway.get();
  }

  /** A spymaster's hint names cards of the key, so it is hidden with it. */
  get hintWouldShowKey() {
    return this.keyHidden && this.game?.you?.role === "spymaster";
  }

  toggleKey() {
    const hiding = !this.keyHidden;
    this.#keyShownAt = hiding ? "" : this.#moment;
    this.#keyPutAway.set(hiding);
    this.stage.redraw();
  }

  /** Whether this person may move now. */
  get due() {
    return Boolean(this.game?.you && this.game.turn?.player_ids.includes(this.game.you.player_id));
  }

  get #seat() {
    return { game_id: this.#gameID, player_token: this.seats.current()?.token ?? "" };
  }

  /**
   * Notes what is on the screen. What it returns gives the seat and the version to
   * move at: a later one only if nothing but pointing and hints came between.
   */
  #seen() {
    const { game } = this;
    const seat = this.#seat;
    /** @param {Table["game"]} seen */
    const events = (seen) => seen?.history.filter((event) => event.type !== "hint").length;
    return () => ({ ...seat, expected_version: (events(this.game) === events(game) ? this.game : game)?.version });
  }

  /** @param {Partial<Pick<Table, "selected" | "draft" | "step" | "untold">>} changes */
  show(changes) {
    Object.assign(this, changes);
    if (this.step === this.game?.history.length) this.step = undefined;
    this.stage.redraw();
  }

  /** @param {() => Promise<unknown>} call */
  #act(call) {
    return this.stage.attempt(async () => {
      await call();
      await this.#refresh();
    });
  }

  /**
   * @param {string} told The move in words that any player may read.
   * @param {() => Promise<api.MoveResult>} call
   */
  #move(told, call) {
    return this.#act(async () => {
      const { version } = await call();
      this.stage.venue.chat?.inform(`${this.game?.you?.name} ${told} on the board of Codenames game ${this.#gameID}, which is now at version ${version}.`);
      this.untold = true;
      this.hint = undefined;
    });
  }

  /** @param {string} token "" to stand up. */
  sit(token) {
    this.#keyShownAt = "";
    return this.stage.attempt(async () => {
      this.seats.choose(token);
      await this.#seatChanged();
    });
  }

  /** @param {Pick<api.JoinGameInput, "player_name" | "team" | "role">} wishes */
  join(wishes) {
    return this.stage.attempt(async () => {
      const joined = await this.stage.client.call("join_game", { game_id: this.#gameID, player_type: "USER", ...wishes });
      this.seats.take(joined.player_token ?? "", joined.player_id);
      await this.#seatChanged();
    });
  }

  /** @param {string} playerID */
  reclaim(playerID) {
    return this.#act(async () => {
      const { player_token } = await this.stage.client.call("codenames_manage", { command: "reissue_token", game_id: this.#gameID, player_id: playerID });
      this.seats.take(player_token ?? "", playerID);
    });
  }

  /** @param {api.Team} team */
  addBot(team) {
    return this.#act(() => this.stage.client.call("join_game", { game_id: this.#gameID, bot: true, team }));
  }

  start() {
    const expected_version = this.game?.version;
    return this.#act(() => this.stage.client.call("start_game", { game_id: this.#gameID, fill_with_bots: true, easy: this.easyBots, expected_version }));
  }

  /**
   * It carries no version: others may move while the person confirms, and they still mean it.
   * @param {"leave" | "resign" | "end"} command
   */
  manage(command) {
    const seat = command === "end" ? { game_id: this.#gameID } : this.#seat;
    const use_bot = command === "leave" && Boolean(this.game?.turn);
    this.#leaving = command === "leave";
    return this.#act(() => this.stage.client.call("codenames_manage", { command, ...seat, use_bot }));
  }

  /** @param {api.Clue} clue */
  giveClue(clue) {
    const seen = this.#seen();
    return this.#move(`gave the clue ${clue.word} ${clue.number}`, () =>
      this.stage.client.call("give_clue", { ...seen(), ...clue }).finally(() => (this.draft = undefined)));
  }

  /** @param {string} word */
  guess(word) {
    const seen = this.#seen();
    return this.#move(`guessed ${word}`, () => this.stage.client.call("make_guess", { ...seen(), word }));
  }

  pass() {
    const seen = this.#seen();
    return this.#move("ended the turn", () => this.stage.client.call("end_turn", seen()));
  }

  /** @param {string} word It joins the cards that this player points at, or leaves them. */
  point(word) {
    const before = this.game?.pointing?.[this.game.you?.player_id ?? ""] ?? [];
    const words = before.includes(word) ? before.filter((other) => other !== word) : [...before, word].slice(-CodenamesManageInputWordsMaxItems);
    const seen = this.#seen();
    return this.#act(() => this.stage.client.call("codenames_manage", { command: "point", ...seen(), words }));
  }

  askHint() {
    const seat = this.#seat;
    return this.#act(async () => (this.hint = await this.stage.client.call("codenames_hint", seat)));
  }
}

/**
 * Tells a player whose wish had to give way. The server tells only the host.
 * @param {api.Player | undefined} before
 * @param {api.Player | undefined} now
 */
function tellOfDeal(before, now) {
  if (!before || before.player_id !== now?.player_id || !now.team || !now.role) return;
  if ((before.team ?? now.team) !== now.team || (before.role ?? now.role) !== now.role) {
    notify(`The teams had to be even, with one spymaster each, so you are a ${now.team} ${now.role}.`);
  }
}
