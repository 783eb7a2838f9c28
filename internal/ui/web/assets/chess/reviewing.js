// Going over a game: the board, and beside it what the coach says of the move on it.

import { classes, h } from "../lib/dom.js";
import { bringIntoView } from "../lib/focus.js";
import { icon } from "../lib/icons.js";
import { turnTimer } from "../lib/seatviews.js";
import { button, iconButton, stepper } from "../lib/widgets.js";
import { count, sentence } from "../lib/words.js";
import { Board, piecesOf } from "./board.js";
import { clock, openOffer } from "./clock.js";
import { evaluationText, marks, swing } from "./review.js";
import { stepKeys } from "./steps.js";

/** @import { Claim, Color, GetBoardStateOutput as Game, Mistake, ReviewChessGameOutput as Review } from "gen/chessapi" */
/** @import { Match } from "./match.js" */

/** @type {Color[]} */
const colors = ["white", "black"];

export class Reviewing {
  #match;
  #board;
  /** @type {{claim: Claim, step: number} | undefined} The coach's line that is on the board in place of the game. */
  #line;
  /** @type {"unasked" | "waiting" | "answered"} A game from a PGN is reviewed as soon as it is opened. */
  #first = "unasked";

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    this.#board = new Board(() => match.stage.redraw(), () => {});
  }

  /** @param {Game} game */
  view(game) {
    const match = this.#match;
    if (game.recorded && this.#first === "unasked") void this.#ask();
    const { review } = match;
    const { loadedPgn } = game;
    const ply = match.ply ?? game.moveHistory.length;
    const mistake = review?.mistakes.find((candidate) => candidate.ply === ply);
    if (!mistake?.claims?.some((claim) => claim === this.#line?.claim)) this.#line = undefined;
    const bottom = match.flipped === (game.playerColor === "white") ? "black" : "white";
    const { at, last } = this.#range();
    return h("div.study.reviewing", { key: "review", "data-version": game.version, mounted: stepKeys(() => this.#range(), (to) => this.#step(to)) },
      h("header.study-head", { mounted: bringIntoView },
        h("h1", null, colors.map((color) => nameOf(game, color)).join(" – ")),
        h("p.muted.small", null, [game.result && outcome(game), game.opening?.name].filter(Boolean).join(" · "))),
      h("div.study-board", null,
        game.gameStatus === "active" && this.#times(game),
        this.#board.view({ ...this.#shown(game, ply, mistake), bottom, legal: [] }),
        h("div.row.spread", null,
          stepper({ first: 0, last, at, label: this.#line ? `Line: ${at} of ${last}` : `${at} of ${last}` }, (to) => this.#step(to)),
          iconButton("flip", "Turn the board round", () => match.show({ flipped: !match.flipped })))),
      h("div.side", null,
        openOffer(match, game),
        fileNotes(game, ply),
        review ? this.#comment(game, review, ply, mistake) : this.#absence(),
        review && this.#summary(game, review, ply),
        h("div.row.tools", null,
          match.stage.venue.download && button([icon("download"), "PGN"], () => match.download(game.pgn), { class: "quiet", "data-action": "pgn" }),
          match.stage.venue.download && loadedPgn && button([icon("download"), "As it was loaded"], () => match.download(loadedPgn), { class: "quiet" }),
          !game.recorded && button("Back to the game", () => match.closeReview(), { class: "quiet" }),
          !match.place.guest && !match.stage.venue.chat && h("a.button.quiet", { href: "#/chess/profile" }, "Your profile"))));
  }

  /**
   * Time runs on during a review.
   * @param {Game} game
   */
  #times(game) {
    const match = this.#match;
    return h("div.row.spread.small", { "data-due": match.due },
      game.clock && colors.map((color) => h("span", null, `${sentence(color)} `, clock(match, game, color))),
      turnTimer(match.seating));
  }

  async #ask() {
    this.#first = "waiting";
    await this.#match.askReview();
    this.#first = "answered";
    this.#match.stage.redraw();
  }

  #range() {
    const plies = this.#match.game?.moveHistory.length ?? 0;
    return this.#line ? { at: this.#line.step, last: this.#line.claim.moves.length } : { at: this.#match.ply ?? plies, last: plies };
  }

  /** @param {number} to */
  #step(to) {
    if (this.#line) this.#line.step = to;
    this.#match.show(this.#line ? {} : { ply: to });
  }

  /** @param {number} ply */
  #go(ply) {
    this.#line = undefined;
    this.#match.show({ ply });
  }

  /** @param {Claim} [claim] */
  #follow(claim) {
    this.#line = claim && { claim, step: 1 };
    this.#match.show({});
  }

  /**
   * @param {Game} game
   * @param {number} ply
   * @param {Mistake} [mistake]
   */
  #shown(game, ply, mistake) {
    if (!this.#line) return { pieces: piecesOf(game.positions?.[ply] ?? game.gameState), last: game.uciHistory?.[ply - 1], arrow: mistake?.betterUci };
    const { claim, step } = this.#line;
    return { pieces: piecesOf(claim.positions?.[step - 1] ?? claim.fen), last: claim.uciMoves?.[step - 1], arrow: claim.uciMoves?.[step] };
  }

  #absence() {
    if (this.#first === "waiting") return h("p.panel.muted", { role: "status" }, "The coach is going over the game. You can step through it meanwhile.");
    return button([icon("review"), "Review"], () => this.#ask(), { class: "primary" });
  }

  /**
   * @param {Game} game
   * @param {Review} review
   * @param {number} ply
   * @param {Mistake} [mistake]
   */
  #comment(game, review, ply, mistake) {
    const [earlier, later] = [review.mistakes.findLast((other) => other.ply < ply), review.mistakes.find((other) => other.ply > ply)];
    return h("section.panel.comment", { class: mistake?.judgement },
      h("div.stack", { "aria-live": "polite" },
        h("div.row.spread", null,
          h("h2", null, ply === 0 ? "The first position" : numbered(game, ply), mistake && `${marks[mistake.judgement]} ${sentence(mistake.judgement)}`),
          ply > 0 && h("span.badge", { title: "White’s advantage in pawns" }, evaluationText(review.evaluations[ply - 1]))),
        mistake?.claims?.map((claim) => h("p", { class: classes({ followed: claim === this.#line?.claim }) }, claim.text, " ",
          claim.moves.length > 0 && h("button.link", { type: "button", on: { click: () => this.#follow(claim === this.#line?.claim ? undefined : claim) } },
            claim === this.#line?.claim ? "Leave the line" : "Play it through"))),
        mistake && !this.#line && h("p.small.muted", null, `The arrow shows ${mistake.betterMove}, the better move.`),
        !mistake && h("p.muted", null, ply > 0 ? "The coach has no quarrel with this move." : "Step through the game with the arrows.")),
      review.mistakes.length > 0 && h("div.row", null,
        button("Previous mistake", () => earlier && this.#go(earlier.ply), { class: "quiet", whyNot: !earlier && "There is none before this move." }),
        button("Next mistake", () => later && this.#go(later.ply), { class: "quiet", whyNot: !later && "There is none after this move." })));
  }

  /**
   * @param {Game} game
   * @param {Review} review
   * @param {number} ply
   */
  #summary(game, review, ply) {
    return h("section.panel", null,
      swing(review, ply),
      colors.map((color) => {
        const { blunders, mistakes, inaccuracies, averageLoss } = review[color];
        return h("p.small", null, h("strong", null, `${sentence(color)}: `),
          `${count(blunders, "blunder")}, ${count(mistakes, "mistake")}, ${count(inaccuracies, "inaccuracy", "inaccuracies")}; ${(averageLoss / 100).toFixed(2)} pawns lost a move`);
      }),
      review.mistakes.length === 0 && h("p.muted", null, "Neither side made a clear mistake."),
      h("ol.mistakes", null, review.mistakes.map((mistake) => h("li", null,
        h("button", { type: "button", "aria-current": mistake.ply === ply, on: { click: () => this.#go(mistake.ply) } },
          h("strong", null, numbered(game, mistake.ply), marks[mistake.judgement]), ` ${sentence(mistake.judgement)}. Better was ${mistake.betterMove}.`)))));
  }
}

/**
 * What a loaded file says after a number of moves, apart from what the coach does.
 * @param {Game} game
 * @param {number} ply
 */
function fileNotes(game, ply) {
  const commands = /\[%[^\]]*\]/g; // PGN's, for programs: clocks, arrows and evaluations
  const notes = (game.notes ?? []).filter((note) => note.ply === ply)
    .map(({ kind, text }) => ({ kind, text: text.replace(commands, "").trim() }))
    .filter(({ text }) => text);
  const leads = { comment: "", glyph: "Marked ", variation: "Or: " };
  return notes.length > 0 && h("section.panel.file-notes", null,
    h("h2.label", null, "From the file"),
    notes.map(({ kind, text }) => h("p", null, h("span.muted", null, leads[kind]), text)));
}

/**
 * @param {Game} game
 * @param {number} ply From 1.
 */
function numbered(game, ply) {
  const [, side, , , , number] = game.positions?.[ply - 1].split(" ") ?? [];
  return `${number}${side === "w" ? ". " : "… "}${game.moveHistory[ply - 1]}`;
}

/**
 * @param {Game} game
 * @param {Color} color
 */
function nameOf(game, color) {
  const computer = color !== game.playerColor && game.aiOpponent !== "open";
  return (color === "white" ? game.whiteName : game.blackName) ?? (computer ? game.aiOpponent : sentence(color));
}

/** @param {Game} game */
function outcome({ result, reason }) {
  if (result === "*") return "No result";
  return reason ? `${result} by ${reason}` : result;
}
