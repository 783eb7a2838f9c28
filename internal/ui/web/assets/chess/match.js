// One chess game as this person sees it: what is known, and every action.

import { expand } from "../lib/client.js";
import { Place } from "../lib/place.js";
import { Seating } from "../lib/seating.js";

/** @import * as api from "gen/chessapi" */
/** @import { Stage } from "../lib/stage.js" */

export class Match {
  /** @type {api.GetBoardStateOutput | undefined} */
  game;
  /** @type {number | undefined} How many moves are shown, while looking back. */
  ply;
  /** The move that has been sent, in UCI notation, until the server shows it. */
  sent = "";
  flipped = false;
  /** @type {api.GetMoveHintOutput | undefined} */
  hint;
  /** @type {api.ReviewChessGameOutput | undefined} */
  review;
  /** A move was made in a frame, and the chat has not been asked to go on. */
  untold = false;
  #refresh;

  /**
   * @param {Stage} stage
   * @param {Place} place
   */
  constructor(stage, place) {
    this.stage = stage;
    this.place = place;
    this.#refresh = stage.live(expand("chess://game-sessions/{sessionId}", { sessionId: place.id }), () => this.#load());
    this.seating = new Seating(stage, place, this.#refresh);
  }

  get #seat() {
    return { sessionId: this.place.id, playerToken: this.place.token };
  }

  /** Whether the agent is alone against the computer, where moving takes no token. */
  get solo() {
    return this.game?.aiOpponent !== "open" && this.seating.mayTakeOver(this.game?.playerColor === "white" ? 1 : 2);
  }

  /** Whether the person plays. In a chat, the agent's side against the computer is theirs. */
  get seated() {
    if (this.place.token) return true;
    const tournament = this.game?.tournamentId;
    return this.solo && (this.place.playing || Boolean(this.stage.venue.chat) || (tournament !== undefined && new Place("chess", tournament).playing));
  }

  get due() {
    return this.seated && Boolean(this.game?.yourTurn) && !this.seating.gathering;
  }

  async #load() {
    const game = await this.place.look(() => this.stage.client.call("get_board_state", { ...this.#seat, detail: true }));
    await this.seating.sync(game.version, [game.gameStatus, game.history, game.openSeat, game.aiOpponent]);
    this.seating.tell(game.history ?? [], game.offer !== undefined && this.game?.offer === undefined);
    if (game.version !== this.game?.version) {
      this.sent = "";
      this.hint = this.review = undefined;
    }
    if (this.ply !== undefined && this.ply >= game.moveHistory.length) this.ply = undefined; // moves were taken back
    this.game = game;
  }

  /** @param {Partial<Pick<Match, "ply" | "flipped" | "untold">>} changes */
  show(changes) {
    Object.assign(this, changes);
    if (this.ply === this.game?.moveHistory.length) this.ply = undefined;
    this.stage.redraw();
  }

  /** @param {string} move In UCI notation. */
  play(move) {
    const expectedVersion = this.game?.version;
    return this.stage.attempt(async () => {
      this.sent = move;
      try {
        const played = await this.stage.client.call("make_chess_move", { ...this.#seat, move, expectedVersion });
        this.stage.venue.chat?.inform(`I played ${played.move} on the board of chess game ${this.place.id}. The position is now ${played.gameState}.`);
        this.untold = played.aiOpponent === "open";
        await this.#refresh();
      } finally {
        this.sent = "";
      }
    });
  }

  /** @param {string} words They make or answer an offer. The table's notices tell what came of it. */
  say(words) {
    const input = { ...this.#seat, move: words, expectedVersion: this.game?.version };
    return this.stage.attempt(() => this.stage.client.call("make_chess_move", input, { quiet: true }).then(this.#refresh));
  }

  /** Plays on in a game against the computer that the agent began. */
  takeOver() {
    this.place.take({});
    this.stage.redraw();
  }

  /** @param {Pick<api.JoinChessGameInput, "name" | "playerColor">} who A colour is for a side that the agent holds already. */
  join(who) {
    return this.stage.attempt(async () => {
      this.place.take(await this.stage.client.call("join_chess_game", { sessionId: this.place.id, ...who }));
      await this.#refresh();
    });
  }

  /** @param {api.HintLevel} hintLevel */
  askHint(hintLevel) {
    return this.stage.attempt(async () => {
      const hint = await this.stage.client.call("get_move_hint", { ...this.#seat, hintLevel });
      if (hint.version === this.game?.version && !this.sent) this.hint = hint;
    }, { alongside: true });
  }

  askReview() {
    return this.stage.attempt(async () => {
      const review = await this.stage.client.call("review_chess_game", { ...this.#seat, detail: true });
      await this.#refresh(); // the PGN now holds it
      if (review.version !== this.game?.version) throw new Error("The game went on meanwhile. Ask for the review again.");
      this.review = review;
      if (this.ply === undefined && review.mistakes.length > 0) this.show({ ply: review.mistakes[0].ply });
    }, { alongside: true });
  }

  closeReview() {
    this.review = undefined;
    this.show({ ply: undefined });
  }

  /** It carries no version: the computer may move while the person confirms, and they still mean it. */
  resign() {
    return this.stage.attempt(() => this.stage.client.call("resign_chess_game", this.#seat).then(this.#refresh), { alongside: true });
  }

  /** @param {string} pgn */
  download(pgn) {
    return this.stage.attempt(async () => this.stage.venue.download?.(`${this.place.id}.pgn`, "application/x-chess-pgn", pgn));
  }
}
