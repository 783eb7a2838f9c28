// Puzzles: the one in hand is the server's, so it is the same after a reload and on another device.

import { ChessPuzzleInputLevelMax, ChessPuzzleInputLevelMin, PuzzleThemeValues } from "../constants/chess.js";
import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, field, form, numbers, select, stepper } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { Board, piecesOf } from "./board.js";
import { stepKeys } from "./steps.js";
import { studyLinks, themeTitle } from "./study.js";

/** @import { ChessPuzzleInput as Request, ChessPuzzleOutput as Puzzle } from "gen/chessapi" */
/** @import { Screen, Stage } from "../lib/stage.js" */

/**
 * @param {Stage} stage
 * @param {string | null} theme Starts a new puzzle of that theme.
 * @returns {Screen}
 */
export function puzzleScreen(stage, theme) {
  /** @type {Puzzle | undefined} */
  let puzzle;
  /** @type {number | undefined} How many moves are shown, while looking back at a finished one. */
  let ply;
  /** @param {Request} request */
  const call = async (request) => {
    puzzle = await stage.client.call("chess_puzzle", request);
    ply = undefined;
  };
  void stage.loader(() => call({ theme: theme ?? undefined }))();
  history.replaceState(null, "", "#/chess/puzzles"); // a reload must not start yet another

  /** @param {Request} request About the puzzle that is shown. If another tab has gone on, this one catches up. */
  const act = (request) => {
    const puzzleId = puzzle?.puzzleId;
    return stage.attempt(() => call({ ...request, puzzleId }).catch(async (error) => {
      if (error.name === "NO_PUZZLE") await call({});
      throw error;
    }));
  };
  const board = new Board(() => stage.redraw(), (move) => act({ move }));
  const range = () => puzzle?.positions?.length ? { at: (ply ?? puzzle.positions.length) - 1, last: puzzle.positions.length - 1 } : undefined;
  /** @param {number} to */
  const go = (to) => {
    ply = to + 1;
    stage.redraw();
  };

  return () => {
    if (!puzzle) return stage.placeholder();
    const { status, verdict, playerColor, uciHistory, hintSquare } = puzzle;
    const [solving, steps, shown] = [status === "solving", range(), ply ?? uciHistory.length];
    const begun = uciHistory.length > 1;
    const skip = puzzle.atStake && begun ? "Skip, and count it as a miss" : "Skip to another";
    /** @type {[string, string][]} */
    const themes = PuzzleThemeValues.map((name) => [name, themeTitle(name)]);
    return [studyLinks(), h("div.study.puzzle", { "data-puzzle": puzzle.puzzleId, mounted: stepKeys(range, go) },
      h("header.study-head.status", { class: classes({ due: solving }) }, h("div", { "aria-live": "polite" },
        h("h1", null, solving ? puzzle.goal : status === "solved" ? "Solved" : "The solution"),
        h("p", { class: verdict === "wrong" ? "wrong" : "muted" }, remark(puzzle)))),
      h("div.study-board", null,
        board.view({
          pieces: piecesOf(puzzle.positions?.[shown - 1] ?? puzzle.gameState), bottom: playerColor, legal: stage.busy ? [] : puzzle.uciMoves,
          last: hintSquare ?? uciHistory[shown - 1], inCheck: solving && puzzle.inCheck ? playerColor : undefined,
        }),
        steps && stepper({ first: 0, ...steps, label: `${steps.at} of ${steps.last}` }, go)),
      h("div.side", null,
        solving && h("div.row", null,
          button([icon("hint"), "Hint"], () => act({ command: "hint" }), { class: "quiet" }),
          button("Show the solution", () => act({ command: "solution" }), { class: "quiet" })),
        puzzle.atStake && h("p.muted.small", null, "A hint or the solution counts as a miss, and lowers your rating.", begun && " So does leaving the puzzle now."),
        form({ class: "panel" }, (fields) => {
          const request = { theme: fields.text("theme"), level: fields.number("level") || undefined };
          return stage.attempt(() => call(request));
        },
        h("button.button", { class: solving ? "" : "primary" }, solving ? skip : "Next puzzle"),
        field("Theme", select("theme", [["any", "Any"], ...themes.toSorted()], puzzle.theme ?? "any")),
        field("Level", select("level", [["", "To suit my rating"], ...numbers(ChessPuzzleInputLevelMin, ChessPuzzleInputLevelMax)], `${puzzle.level ?? ""}`))),
        figures(puzzle)))];
  };
}

/** @param {Puzzle} puzzle */
function remark({ status, message, verdict, moveHistory, playerColor, themes = [] }) {
  const last = `${playerColor === "white" ? "Black" : "White"} has played ${moveHistory.at(-1)}.`;
  if (status !== "solving") return `${message ?? ""} ${sentence(themes.map(themeTitle).join(", ").toLowerCase())}`;
  if (verdict === "wrong") return `${message} Try again.`;
  return verdict === "right" ? `${message} ${last} Go on.` : message ?? last;
}

/** @param {Puzzle} puzzle */
function figures({ rating, ratingChange, puzzleRating, puzzlesSolved, puzzlesRated }) {
  const change = ratingChange ? ` (${ratingChange > 0 ? "+" : "−"}${Math.abs(ratingChange)})` : "";
  return h("dl.panel.study-figures", null,
    [["Your rating", `${rating}${change}`], ["This puzzle", `${puzzleRating}`], ["Solved unaided", `${puzzlesSolved} of ${puzzlesRated}`]].map(([title, value]) =>
      h("div", null, h("dt.label", null, title), h("dd", null, value))));
}
