// A tournament's table: one game against each opponent.

import { h } from "../lib/dom.js";
import { count, sentence } from "../lib/words.js";

/** @import { Tournament, TournamentGame } from "gen/chessapi" */
/** @import { Screen, Stage } from "../lib/stage.js" */

/**
 * @param {Stage} stage
 * @param {string} tournamentId
 * @returns {Screen}
 */
export function tournamentScreen(stage, tournamentId) {
  /** @type {Tournament | undefined} */
  let tournament;
  stage.live("chess://game-sessions", async () => {
    tournament = await stage.client.read("chess://tournaments/{tournamentId}", { tournamentId });
  });
  return () => (tournament ? standings(tournament) : stage.placeholder());
}

/** @param {Tournament} tournament */
function standings(tournament) {
  const { agentId, playerColor, difficulty, score, wins, draws, losses, performanceRating, totalGames, games } = tournament;
  /** @type {(label: string, value: string | number) => import("../lib/dom.js").View} */
  const figure = (label, value) => h("div", null, h("dt.label", null, label), h("dd", null, value));
  return h("div.stack.tournament", null,
    h("div.status", null,
      h("div", null, h("h1", null, agentId), h("p.muted", null, `${count(totalGames, "game")} as ${sentence(playerColor)} at level ${difficulty}`)),
      h("dl.figures", null, figure("Score", score), figure("W · D · L", `${wins} · ${draws} · ${losses}`), figure("Performance", performanceRating ?? "–"))),
    h("section.panel", null, h("table", null,
      h("thead", null, h("tr", null, ["Opponent", "Rating", "Result"].map((title) => h("th.label", { scope: "col" }, title)))),
      h("tbody", null, games.toSorted((a, b) => Number(!a.sessionId) - Number(!b.sessionId)).map(pairing)))));
}

/** @param {TournamentGame} game */
function pairing({ aiOpponent, sessionId, opponentRating, outcome, reason, yourTurn, movesPlayed }) {
  return h("tr", null,
    h("th", { scope: "row" }, sessionId ? h("a", { href: `#/chess/${sessionId}` }, aiOpponent) : h("span.muted", null, aiOpponent)),
    h("td", null, opponentRating ?? "–"),
    h("td", null,
      outcome === "active"
        ? h("span.badge.live", null, yourTurn ? "Your move" : "In play")
        : h("span.badge", { class: outcome === "loss" ? "warn" : "" }, sentence(outcome)),
      h("span.muted.small", null, " ", !sessionId ? "It can’t play on this server." : reason ?? (movesPlayed > 0 && `after ${count(Math.ceil(movesPlayed / 2), "move")}`))));
}
