// What the person's reviewed games say of them, and the puzzles that train it.

import { h } from "../lib/dom.js";
import { button, panel } from "../lib/widgets.js";
import { count, sentence } from "../lib/words.js";
import { studyLinks, themeTitle } from "./study.js";

/** @import { ChessProfileOutput as Profile } from "gen/chessapi" */
/** @import { Children } from "../lib/dom.js" */
/** @import { Screen, Stage } from "../lib/stage.js" */

/**
 * @param {Stage} stage
 * @param {AbortSignal} left Aborted when the person goes elsewhere.
 * @returns {Screen}
 */
export function profileScreen(stage, left) {
  /** @type {Profile | undefined} */
  let profile;
  let reviewing = false;
  void stage.loader(async () => (profile = await stage.client.call("chess_profile", {})))();

  // A game at a time, so that the figures grow as it goes and it can be stopped.
  const reviewAll = () => stage.attempt(async () => {
    try {
      for (reviewing = true; reviewing && profile?.unreviewed && !left.aborted;) {
        stage.redraw();
        profile = await stage.client.call("chess_profile", { review: 1 });
      }
    } finally {
      reviewing = false;
    }
  });
  const stop = () => {
    reviewing = false;
    stage.redraw();
  };

  return () => {
    if (!profile) return stage.placeholder();
    const { games, unreviewed, averageLoss, puzzleRating } = profile;
    return [studyLinks(), h("div.stack.study-page", null,
      h("h1", null, "Your profile"),
      h("p.muted", null,
        games ? `From ${count(games, "reviewed game")}. You lose ${(averageLoss / 100).toFixed(2)} pawns a move on average.` : "It grows from your reviewed games, and you have none yet. Play a game, or load one of yours.",
        puzzleRating && ` Your puzzle rating is ${puzzleRating}.`),
      unreviewed > 0 && h("div.row", { role: "status" }, reviewing
        ? [h("span", null, `Reviewing; ${count(unreviewed, "game")} to go.`), button("Stop", stop, { class: "quiet" })]
        : button(`Review ${count(unreviewed, "more game")}`, reviewAll, { class: "primary" })),
      games > 0 && findings(profile))];
  };
}

/** @param {Profile} profile */
function findings({ weaknesses, puzzleThemes, openings, phases, motifs }) {
  /** @param {string} theme */
  const puzzles = (theme) => `#/chess/puzzles?theme=${theme}`;
  return [
    panel("What to work on",
      weaknesses.length ? h("ul.stack", null, weaknesses.map((text) => h("li", null, text))) : h("p.muted", null, "Nothing stands out yet."),
      h("div.row", null, puzzleThemes.map((theme) => h("a.button", { href: puzzles(theme) }, `${themeTitle(theme)} puzzles`)))),
    table("Openings", ["Opening", "As", "Won", "Drawn", "Lost"], openings.map((o) => [o.name, sentence(o.playerColor), o.wins, o.draws, o.losses])),
    table("Errors by phase", ["Phase", "Moves", "Slight", "Mistakes", "Blunders"], phases.map((p) => [sentence(p.phase), p.moves, p.inaccuracies, p.mistakes, p.blunders]),
      "Sound moves are left out once one side is six pawns ahead."),
    table("Motifs", ["Motif", "Missed", "Allowed"], motifs.map((m) => [h("a", { href: puzzles(m.theme) }, themeTitle(m.theme)), m.missed, m.allowed]),
      "An error counts once, under its most particular motif."),
  ];
}

/**
 * @param {string} title
 * @param {string[]} columns
 * @param {Children[][]} rows
 * @param {string} [method] What the counts leave out.
 */
function table(title, columns, rows, method) {
  return rows.length > 0 && panel(title, h("table", null,
    h("thead", null, h("tr", null, columns.map((column) => h("th", { scope: "col" }, column)))),
    h("tbody", null, rows.map((cells) => h("tr", null, cells.map((cell) => h("td", null, typeof cell === "number" ? `${cell}` : cell)))))),
  method && h("p.muted.small", null, method));
}
