// The opening explorer: a board, and what was played from its position.

import { h } from "../lib/dom.js";
import { notify } from "../lib/messages.js";
import { Refusal } from "../lib/rpc.js";
import { button, field, iconButton, select } from "../lib/widgets.js";
import { Board, piecesOf } from "./board.js";
import { studyLinks } from "./study.js";

/** @import { ChessExploreOutput, ExploredMove } from "gen/chessapi" */
/** @import { Screen, Stage } from "../lib/stage.js" */

/**
 * The line is kept in the address, so that a reload or a link shows the same position.
 * @param {Stage} stage
 * @param {URLSearchParams} query
 * @returns {Screen}
 */
export function explorerScreen(stage, query) {
  /** @type {ChessExploreOutput | undefined} */
  let found;
  const asked = { moves: query.get("moves") ?? "", source: query.get("source") ?? "" };
  let flipped = false;
  /** @returns {Promise<ChessExploreOutput>} */
  const explore = () => stage.client.call("chess_explore", { moves: asked.moves || undefined, source: asked.source || undefined }).catch((error) => {
    if (!asked.source || !(error instanceof Refusal) || error.name !== "RESOURCE_NOT_FOUND") throw error;
    notify(`The collection “${asked.source}” is no longer there, so this shows all games.`);
    asked.source = "";
    return explore();
  });
  const refresh = stage.loader(async () => {
    found = await explore();
    history.replaceState(null, "", `#/chess/explorer?${new URLSearchParams({ moves: found.moveHistory.join(" "), source: asked.source })}`);
  });
  /** @param {string[]} line */
  const go = (line) => stage.attempt(() => {
    asked.moves = line.join(" ");
    return refresh();
  });
  /** @param {string} move */
  const play = (move) => go([...(found?.moveHistory ?? []), move]);
  /** @param {Event} event */
  const change = ({ target }) => {
    asked.source = /** @type {HTMLSelectElement} */ (target).value;
    void refresh();
  };
  const flip = () => {
    flipped = !flipped;
    stage.redraw();
  };
  const board = new Board(() => stage.redraw(), play);
  void refresh();

  return () => {
    if (!found) return stage.placeholder();
    const { moveHistory: line, opening, games, sources } = found;
    /** @type {[string, string][]} */
    const choices = sources.map(({ name, games }) => [name, games === undefined ? "My games" : `${name} (${games.toLocaleString()})`]);
    return [studyLinks(), h("div.table.chess.explorer", null,
      h("div.stack.chess-head", null, h("div.status", null, h("div", { "aria-live": "polite" },
        h("h1", null, opening ? `${opening.eco} ${opening.name}` : "Opening explorer"),
        h("p.muted", null, line.map((move, ply) => (ply % 2 ? move : `${ply / 2 + 1}. ${move}`)).join(" ") || "Make a move, or choose one from the list.")))),
      h("div.chess-seat", null,
        h("div.board-row", null, h("div"), board.view({ pieces: piecesOf(found.gameState), bottom: flipped ? "black" : "white", legal: found.uciMoves })),
        h("div.row", null,
          button("Back", () => go(line.slice(0, -1)), { whyNot: !line.length && "This is the first position." }),
          button("Start again", () => go([]), { class: "quiet" }),
          iconButton("flip", "Turn the board round", flip))),
      h("div.side", null, h("section.panel.stack", null,
        field("Games", select("source", [["", "All"], ...choices], asked.source, { on: { change } })),
        h("p.muted.small", null, `${games.toLocaleString()} ${games === 1 ? "game" : "games"} went on from here. The bars show White’s wins, draws and Black’s wins.`),
        h("ul.explored", null, found.moves.map((move) => h("li", { key: move.uci }, exploredMove(move, () => play(move.uci))))),
        sources.length === 1 && h("p.muted.small", null, "To add a collection: ", h("code", null, "gametable explorer import FILE.pgn")))))];
  };
}

/**
 * @param {ExploredMove} move
 * @param {() => unknown} play
 */
function exploredMove({ move, games, whiteWins, draws, blackWins, opening, example }, play) {
  const bar = h("span.outcomes", { role: "img", "aria-label": `White won ${whiteWins}, drew ${draws}, lost ${blackWins}` },
    [whiteWins, draws, blackWins].map((share) => h("i", { vars: { share } })));
  return button([
    h("strong", null, move), h("span.small", null, games ? games.toLocaleString() : "book"), games > 0 ? bar : h("span"),
    opening && h("span.muted.small.name", null, opening.name),
  ], play, { class: "quiet", title: example });
}
