// A Codenames table before the deal.

import { PlayerCountMax as MOST_PLAYERS } from "../constants/codenames.js";
import { h } from "../lib/dom.js";
import { hostPanel } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { absences, awaited, invitation, watching } from "../lib/seatviews.js";
import { button, checkbox, guarded, panel } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { teamName } from "./board.js";
import { joinForm, otherSeats, roster } from "./players.js";

/** @import { CodenamesScreenOutput, Team } from "gen/codenamesapi" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {CodenamesScreenOutput} game
 */
export function lobby(table, game) {
  const framed = Boolean(table.stage.venue.chat);
  const full = !game.can_join;
  const undecided = game.players.some((p) => !p.team);
  const rematch = table.seating.expected.length > 0;
  const [title, detail] = rematch ? awaited(table.seating) : ["Gathering players", progress(game)];
  return h("div.table", null,
    h("div.stack", null,
      h("div.status", null,
        h("div", { "aria-live": "polite" }, h("h1", null, title), h("p.muted", null, detail)),
        game.created_by_you && !rematch && dealButton(table, game)),
      absences(table.seating),
      game.created_by_you && !rematch && checkbox("easy", ["Easy opponents ", h("span.muted", null, "(a team of bots goes gently on newcomers)")],
        { checked: table.easyBots, on: { change: () => (table.easyBots = !table.easyBots) } }),
      !game.you && !framed && (full ? watching(table.seating) : panel("Join this table", joinForm(table))),
      h("div.teams", null, teamPanel(table, game, "red"), teamPanel(table, game, "blue")),
      undecided && panel("Either team", roster(table, game, undefined)),
      !game.you && framed && h("details.more", null, h("summary", null, "Take a seat"), joinForm(table))),
    !framed && h("div.side", null,
      invitation(table.seating, "Codenames"),
      hostPanel(table.seating),
      panel("How it goes",
        h("p.small", null, "Only the spymasters know which of 25 words are their team’s. In turn, each gives a one-word clue and a number, and their operatives guess."),
        h("p.small", null, "A wrong guess ends the turn, and the assassin loses the game. The first team with all its words found wins.")),
      h("div.row", null,
        otherSeats(table, game),
        game.you && !full && (!table.seating.viewer.guest || table.seats.invited) && button([icon("plus"), "Add a player on this device"], () => table.sit(""), { class: "quiet" }),
        game.you && button("Leave", () => table.manage("leave"), { class: "quiet" }))));
}

/**
 * @param {Table} table
 * @param {CodenamesScreenOutput} game
 */
function dealButton(table, game) {
  if (table.seats.all().length > 0) {
    return button(game.can_start ? "Deal the cards" : "Fill with bots and deal", () => table.start(), { class: "primary", "data-action": "start" });
  }
  const others = game.players.some((p) => !p.bot) ? "you will only watch" : "the bots will play the whole game without you";
  return guarded("Deal without me", `You have no seat, so ${others}. To play, take a seat first.`, "Deal anyway", () => table.start());
}

/** @param {CodenamesScreenOutput} game */
function progress(game) {
  const seated = `${count(game.players.length, "player")} seated.`;
  if (!game.created_by_you) return `${seated} The host will deal.`;
  return `${seated} Deal when everybody is here: bots make up the teams.`;
}

/**
 * @param {Table} table
 * @param {CodenamesScreenOutput} game
 * @param {Team} team
 */
function teamPanel(table, game, team) {
  const members = game.players.filter((p) => p.team === team).length;
  return h("section.panel.team", { class: team },
    h("div.row.spread", null,
      h("h2", null, teamName(team)),
      game.created_by_you && game.can_join && members < MOST_PLAYERS / 2 && button([icon("plus"), "Bot"], () => table.addBot(team), { class: "quiet", "aria-label": `Add a bot to ${team}` })),
    members ? roster(table, game, team) : h("p.muted", null, "Nobody yet."));
}
