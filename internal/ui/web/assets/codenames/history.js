// What has happened at a Codenames table, a turn at a time.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { log } from "../lib/widgets.js";
import { listed, sentence } from "../lib/words.js";
import { colorName } from "./board.js";

/** @import { EndReason, Event, Player } from "gen/codenamesapi" */

/** @type {Record<EndReason, string>} */
export const endings = {
  all_words_found: "All their words are found.",
  assassin: "The other team met the assassin.",
  resigned: "The other team resigned.",
  forfeit: "The other team forfeited.",
  abandoned: "The host ended the game.",
  turn_limit: "The game reached its turn limit.",
};

/**
 * @param {Event[]} events
 * @param {Player[]} players
 */
export function history(events, players) {
  /** @type {Event[][]} */
  const entries = [];
  for (const event of events) {
    const turn = entries.findLast(([first]) => first.type === "clue");
    if (turn && (event.type === "guess" || event.type === "pass")) turn.push(event);
    else entries.push([event]);
  }
  /** @param {Event} event */
  const who = (event) => authorOf(event, players);

  return log("History", h("ol.turns", null, entries.map(([first, ...guesses]) =>
    first.type === "clue" && first.team
      ? h("li.turn", { class: first.team },
        h("p", null, icon(first.team), h("span.unseen", null, `${first.team}: `), h("strong", null, `${first.word} ${first.number}`), h("span.muted.small", null, who(first))),
        first.meant && h("p.muted.small", null, `${first.gamble ? "A gamble" : "Meant"} for ${listed(first.meant)}.`),
        h("p.guesses", null, guesses.map(guess)))
      : h("li.muted.small", null, remark(first, who(first))))));
}

/**
 * @param {Event} event
 * @param {Player[]} players
 */
export function authorOf(event, players) {
  return event.player_name ?? players.find((p) => p.player_id === event.player_id)?.name ?? "A player";
}

/** @param {Event} event */
function guess({ word, color }) {
  if (!color) return h("span.muted.small", null, "passed");
  return h("span.guess", { class: color }, icon(color), word, h("span.unseen", null, `, ${colorName(color)}`));
}

/**
 * @param {Event} event
 * @param {string} who
 */
export function remark(event, who) {
  const team = sentence(event.team ?? "");
  switch (event.type) {
    case "notice": return event.text ?? "";
    case "clue": return `${who} gave ${team} the clue ${event.word} ${event.number}.`;
    case "guess": return `${who} revealed ${event.word}: ${event.color && colorName(event.color)}.`;
    case "pass": return `${who} ended ${team}’s turn.`;
    case "start": return `${team} goes first.`;
    case "join": return `${who} joined.`;
    case "hint": return `${who} took a hint.`;
    case "leave": return `${who} left.`;
    case "token_reissued": return `${who}’s seat was picked up again.`;
    case "resign": return `${who} resigned for ${team}.`;
    case "end": return `${team && `${team} wins. `}${event.end_reason ? endings[event.end_reason] : ""}`;
  }
}
