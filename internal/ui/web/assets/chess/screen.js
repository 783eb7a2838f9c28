// A chess game: the board, the moves and the tools around them.

import { classes, h } from "../lib/dom.js";
import { bringIntoView } from "../lib/focus.js";
import { hostPanel } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { seatName } from "../lib/players.js";
import { absences, awaited, helpSign, invitation, modelDelay, playAgain, seatOffer, turnTimer, watching } from "../lib/seatviews.js";
import { button, guarded, handOver, iconButton, log, lookingBack, panel, stepper } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { Board, piecesOf } from "./board.js";
import { clock, offerButtons, openOffer, wishOf } from "./clock.js";
import { piece } from "./pieces.js";
import { evaluationText, whiteShare } from "./review.js";
import { Reviewing } from "./reviewing.js";

/** @import { Color, GetBoardStateOutput as Game, HintLevel, Summary } from "gen/chessapi" */
/** @import { Screen } from "../lib/stage.js" */
/** @import { Match } from "./match.js" */

/** @type {HintLevel[]} */
const hintLevels = ["beginner", "intermediate", "advanced", "master"];

/** @type {(color: Color) => Color} */
const other = (color) => (color === "white" ? "black" : "white");

/**
 * @param {Match} match
 * @returns {Screen}
 */
export function chessScreen(match) {
  const board = new Board(() => match.stage.redraw(), (move) => match.play(move));
  const reviewing = new Reviewing(match);
  return () => {
    const { game } = match;
    if (!game) return match.stage.placeholder();
    if (match.review || game.recorded) return reviewing.view(game);
    const plies = game.moveHistory.length;
    const ply = match.ply ?? plies;
    const bottom = match.flipped ? other(game.playerColor) : game.playerColor;
    const evaluation = ply === plies && !game.unaided ? game.evaluation : undefined;
    /** @param {number} to */
    const go = (to) => match.show({ ply: to });
    return h("div.table.chess", { "data-version": game.version },
      h("div.stack.chess-head", null, status(match, game), modelDelay(match.seating), seatOffers(match, game), openOffer(match, game)),
      h("div.chess-seat", null,
        player(match, game, other(bottom)),
        h("div.board-row", null, evaluation === undefined ? h("div") : evaluationBar(evaluation, bottom), board.view(showing(match, game, ply, bottom))),
        h("div.row.spread", null, player(match, game, bottom), iconButton("flip", "Turn the board round", () => match.show({ flipped: !match.flipped })))),
      h("div.side", null,
        ply === plies && match.hint && hint(match, match.hint),
        absences(match.seating),
        helpSign(match.seating),
        (match.seated || match.seating.hosting) && game.openSeat && game.gameStatus === "active" && invitation(match.seating, "chess"),
        match.untold && !game.yourTurn && handOver(match.stage, () => match.show({ untold: false })),
        h("section.panel", null,
          h("div.row.spread", null, h("h2.label", null, "Moves"), evaluation !== undefined && h("span.badge", { title: "White’s advantage in pawns" }, evaluationText(evaluation))),
          stepper({ first: 0, last: plies, at: ply, label: `${ply} of ${plies}` }, go), // first, so that a phone shows it with the board
          game.opening && h("p.small.muted", null, `${game.opening.eco} ${game.opening.name}`),
          plies ? moveList(game, ply, go) : h("p.muted", null, "None yet.")),
        actions(match, game),
        game.history && panel("At the table", h("ol.small.muted", null, game.history.map((notice) => h("li", null, notice)))),
        !game.tournamentId && hostPanel(match.seating)));
  };
}

/**
 * @param {Match} match
 * @param {Game} game
 * @param {number} ply
 * @param {Color} bottom
 * @returns {import("./board.js").Showing}
 */
function showing(match, game, ply, bottom) {
  const pieces = piecesOf(game.positions?.[ply] ?? game.gameState);
  if (match.ply !== undefined) return { pieces, bottom, legal: [], last: game.uciHistory?.[ply - 1] };
  if (match.sent) {
    const from = match.sent.slice(0, 2);
    pieces.set(match.sent.slice(2, 4), pieces.get(from) ?? "").delete(from);
    return { pieces, bottom, legal: [], last: match.sent };
  }
  return {
    pieces,
    bottom,
    legal: (match.due && game.uciMoves) || [],
    last: game.lastMove,
    arrow: match.hint?.uci,
    inCheck: game.inCheck ? game.currentTurn : undefined,
  };
}

/** @param {Summary} game */
export function verdict(game) {
  if (game.gameStatus === "abandoned") return "No result";
  return game.winner ? `${sentence(game.winner)} wins` : "A draw";
}

/**
 * @param {Match} match
 * @param {Game} game
 */
function status(match, game) {
  const { seating, ply } = match;
  const over = game.gameStatus !== "active";
  const due = match.due && !match.sent;
  if (ply !== undefined) {
    const moment = h("p.muted", { "data-due": due }, ply ? `After ${game.moveHistory[ply - 1]}.` : "The start.");
    return lookingBack(moment, over ? "Back to the end" : "Back to the game", () => match.show({ ply: undefined }));
  }
  const latest = game.moveHistory.at(-1);
  let [title, detail] = [`${sentence(game.currentTurn)} to move`, latest ? `The last move was ${latest}.` : "No move has been made."];
  if (match.seated && game.offer?.by === game.playerColor) detail = `You have asked for ${wishOf(game.offer)}.`;
  if (over) [title, detail] = [verdict(game), ending(game)];
  else if (seating.gathering) [title, detail] = awaited(seating, "Waiting for a player");
  else if (due) title = game.inCheck ? "Check: your move" : "Your move";
  else if (game.aiOpponent !== "open" && (match.sent || game.currentTurn !== game.playerColor)) title = `${game.aiOpponent} is thinking…`;
  else if (match.sent) title = `${sentence(other(game.currentTurn))} to move`;
  return h("div.status", { key: over ? "over" : "active", class: classes({ due }), mounted: over ? bringIntoView : undefined },
    h("div", { "aria-live": "polite" }, h("h1", null, title), h("p.muted", null, detail), h("p.small", null, game.fallback)),
    turnTimer(seating),
    !game.tournamentId && playAgain(seating));
}

/** @param {Game} game */
function ending({ gameStatus, winner, reason, result }) {
  if (gameStatus === "abandoned") return "The host ended the game.";
  if (gameStatus === "timeout" && winner) return `${sentence(other(winner))} ran out of time. ${result}`;
  if (reason === "timeout") return `Time ran out, but the other side could not have mated. ${result}`;
  return `By ${reason}. ${result}`;
}

/**
 * @param {Match} match
 * @param {Game} game
 * @param {Color} color
 */
function player(match, game, color) {
  const computer = color !== game.playerColor && game.aiOpponent !== "open";
  const given = color === "white" ? game.whiteName : game.blackName;
  const seat = match.seating.table?.seats[color === "white" ? 0 : 1];
  const yours = color === game.playerColor && match.seated;
  let name = given ?? (yours ? "You" : sentence(color));
  if (computer) name = game.aiOpponent;
  else if (seat && seat.player !== "me" && seat.player !== "other") name = seatName(seat);
  return h("div.player", null,
    piece(color === "white" ? "K" : "k"),
    h("strong", null, name),
    yours && given && h("span.muted.small", null, "you"),
    computer && h("span.muted.small", null, `level ${game.difficulty}`),
    game.gameStatus === "active" && !match.seating.gathering && game.currentTurn === color && h("span.badge.live", null, "to move"),
    clock(match, game, color));
}

/**
 * @param {number | undefined} pawns
 * @param {Color} bottom
 */
function evaluationBar(pawns, bottom) {
  return h("div.evaluation", { class: classes({ flipped: bottom === "black", unknown: pawns === undefined }), "aria-hidden": true, vars: { share: whiteShare(pawns ?? 0) } });
}

/**
 * @param {Game} game
 * @param {number} shown
 * @param {(ply: number) => void} go
 */
function moveList(game, shown, go) {
  return log("Moves", h("div.moves", null, game.moveHistory.map((move, i) => {
    const [, side, , , , number] = game.positions?.[i].split(" ") ?? [];
    return [
      (side === "w" || i === 0) && h("span.number", null, `${number}.`),
      h("button", { type: "button", class: classes({ second: side === "b" }), "aria-current": i + 1 === shown, on: { click: () => go(i + 1) } }, move),
    ];
  })));
}

/**
 * What an onlooker is told, and offered.
 * @param {Match} match
 * @param {Game} game
 */
function seatOffers(match, game) {
  const { seating } = match;
  if (game.gameStatus !== "active" || match.seated) return null;
  if (match.solo) return watching(seating, guarded("Take over", "You play this side from here. Your agent can still move too.", "Take over", () => match.takeOver()));
  /** @type {Color[]} */
  const sides = ["white", "black"];
  const own = sides.filter((color, i) => color !== game.openSeat && seating.mayTakeOver(i + 1)).map((playerColor) =>
    guarded(`Take over ${sentence(playerColor)}`, "The side moves here, and stops working where it was.", "Take over", () => match.join({ playerColor })));
  if (!game.openSeat) return watching(seating, own.length ? own : undefined);
  return [seatOffer(`Play ${sentence(game.openSeat)}`, (name) => match.join({ name })), own.length > 0 && h("div.row", null, own)];
}

/**
 * Where the window has no room for both, the board wins: the hint's arrow is on it.
 * @param {HTMLElement} hint
 */
function showWithBoard(hint) {
  const board = document.querySelector(".chessboard");
  bringIntoView(hint);
  if (board) bringIntoView(board);
}

/**
 * @param {Match} match
 * @param {NonNullable<Match["hint"]>} advice
 */
function hint(match, advice) {
  const deeper = hintLevels[hintLevels.findIndex((level) => level === advice.hintLevel) + 1];
  return h("div.note.stack", { key: advice.hintLevel, role: "status", mounted: showWithBoard },
    h("p", null, advice.explanation),
    deeper && h("div", null, button("Go deeper", () => match.askHint(deeper))));
}

/**
 * @param {Match} match
 * @param {Game} game
 */
function actions(match, game) {
  const playing = match.seated && game.gameStatus === "active";
  return h("div.row.tools", null,
    playing && !game.unaided && button([icon("hint"), "Hint"], () => match.askHint("beginner"), { class: "quiet", whyNot: !match.due && "Hints are for your own move.", "data-action": "hint" }),
    game.moveHistory.length > 0 && !game.unaided && button([icon("review"), "Review"], () => match.askReview(), { class: playing ? "quiet" : "primary", "data-action": "review" }),
    match.stage.venue.download && button([icon("download"), "PGN"], () => match.download(game.pgn), { class: "quiet", "data-action": "pgn" }),
    playing && offerButtons(match, game),
    playing && !match.seating.gathering && guarded([icon("flag"), "Resign"], "You lose this game.", "Resign", () => match.resign()),
    game.tournamentId && !match.stage.venue.chat && h("a.button.quiet", { href: `#/chess/tournaments/${game.tournamentId}` }, "Tournament table"));
}
