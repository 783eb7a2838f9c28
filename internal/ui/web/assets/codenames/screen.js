// A Codenames table from the lobby to the end.

import { ClueNumberMax, ClueNumberMin, ClueWordMaxLength } from "../constants/codenames.js";
import { classes, h } from "../lib/dom.js";
import { bringIntoView } from "../lib/focus.js";
import { hostPanel } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { absences, invitation, modelDelay, playAgain, playAgainMixed, turnTimer, watching } from "../lib/seatviews.js";
import { button, field, form, guarded, handOver, lookingBack, numbers, panel, select, stepper } from "../lib/widgets.js";
import { count, listed, sentence } from "../lib/words.js";
import { board, teamName } from "./board.js";
import { authorOf, endings, history, remark } from "./history.js";
import { lobby } from "./lobby.js";
import { joinForm, otherSeats, roster } from "./players.js";

/** @import { CodenamesScreenOutput as Game, Team, Turn } from "gen/codenamesapi" */
/** @import { Screen } from "../lib/stage.js" */
/** @import { Table } from "./table.js" */

/** @type {Team[]} */
const teams = ["red", "blue"];

/**
 * @param {Table} table
 * @returns {Screen}
 */
export function codenamesScreen(table) {
  return () => {
    if (!table.game) return table.stage.placeholder();
    return table.game.status === "waiting_for_players" ? lobby(table, table.game) : playing(table, table.game);
  };
}

/**
 * @param {Table} table
 * @param {Game} game
 */
function playing(table, game) {
  const events = game.history.slice(0, table.step);
  const guessed = new Set(events.filter((event) => event.type === "guess").map((event) => event.word));
  const cards = game.board.map((card) => ({
    ...card,
    revealed: guessed.has(card.word),
    color: table.keyHidden && game.turn && !card.revealed ? undefined : card.color,
  }));
  const guessing = table.due && game.turn?.phase === "guess";
  const replayed = table.step === undefined ? undefined : events.at(-1);
  const hinted = table.keyHidden ? undefined : table.hint?.clues?.find((clue) => clue.word === table.draft?.word)?.meant;
  const seats = otherSeats(table, game);
  return h("div.table.codenames", { "data-version": game.version },
    h("div.stack", null,
      replayed
        ? lookingBack(h("p", null, remark(replayed, authorOf(replayed, game.players))), "Back to the end", () => table.show({ step: undefined }))
        : status(table, game),
      modelDelay(table.seating),
      absences(table.seating),
      playAgainMixed(table.seating),
      game.turn && !game.you && (game.can_join ? panel("A seat is free", joinForm(table)) : !table.seats.shared && watching(table.seating)),
      board(cards, {
        selected: table.selected,
        marked: replayed?.type === "guess" ? [replayed.word ?? ""] : replayed?.meant ?? hinted,
        pointers: (word) => game.players.filter((p) => game.pointing?.[p.player_id]?.includes(word)).map((p) => p.name),
        pick: guessing ? (word) => table.show({ selected: word === table.selected ? "" : word }) : undefined,
      }),
      game.turn && table.due && (guessing ? guessBar(table, game) : clueBar(table, game)),
      table.due && !table.hintWouldShowKey && hints(table),
      game.turn && (seats.length > 0 || hasKey(game)) && h("div.row", null, hasKey(game) && keyButton(table), seats),
      game.turn && game.you?.role === "spymaster" && !hasKey(game) &&
        h("p.note", null, "This chat can’t show your key without the model seeing it. Ask the model for your private link."),
      !table.due && table.untold && handOver(table.stage, () => table.show({ untold: false })),
      !game.turn && game.history.length > 1 && stepper(
        { first: 1, last: game.history.length, at: events.length, label: `Step ${events.length} of ${game.history.length}` },
        (step) => table.show({ step }))),
    h("div.side", null,
      game.can_join && invitation(table.seating, "Codenames"),
      !table.stage.venue.chat && h("section.panel", null, teams.map((team) => [h("h2.small", null, teamName(team)), roster(table, game, team)])),
      panel("History", history(events, game.players)),
      game.seeded && h("p.muted.small", null, "The host chose this deal’s seed, and so could know the key."),
      hostPanel(table.seating),
      game.turn && seatActions(table, game)));
}

/** @param {Game} game */
function hasKey(game) {
  return game.board.some((card) => card.color && !card.revealed);
}

/**
 * @param {Table} table
 * @param {Game} game
 */
function status(table, game) {
  const { turn, winner, words_left: left } = game;
  return h("div.status", { key: game.status, mounted: turn ? undefined : bringIntoView, class: classes({ due: table.due, [turn?.team ?? winner ?? "over"]: true }) },
    h("div", { "aria-live": "polite" }, turn ? turnText(table, game, turn) : [
      h("h1", null, winner ? [teamName(winner), " wins"] : "No winner"),
      h("p.muted", null, game.end_reason && endings[game.end_reason]),
    ]),
    turnTimer(table.seating),
    playAgain(table.seating),
    turn && left && h("div.score", null, teams.map((team) =>
      h("span", { class: team, role: "img", "aria-label": `${sentence(team)}: ${count(left[team], "word")} left` }, icon(team), left[team]))));
}

/**
 * @param {Table} table
 * @param {Game} game
 * @param {Turn} turn
 */
function turnText(table, game, turn) {
  const names = game.players.filter((p) => turn.player_ids.includes(p.player_id)).map((p) => p.name);
  const waiting = names.length ? `Waiting for ${listed(names)}.` : "The seat is empty.";
  if (!turn.clue) {
    return [
      h("h1", null, teamName(turn.team), table.due ? ": your clue" : " needs a clue"),
      h("p.muted", null, table.due ? "One word, and how many cards it points to." : waiting),
    ];
  }
  const left = turn.unlimited ? "Any number of guesses." : `${count(turn.guesses_remaining, "guess", "guesses")} left.`;
  return [
    h("h1", null, teamName(turn.team), ": ", h("span.clue", null, `${turn.clue.word} ${turn.clue.number}`)),
    h("p.muted", null, `${table.due ? "Your guess." : waiting} ${left}`),
  ];
}

/** @param {Table} table */
function keyButton(table) {
  const { keyHidden } = table;
  return button([icon("key"), keyHidden ? "Show the key" : "Hide the key"], () => table.toggleKey(), { class: keyHidden && table.due ? "primary" : "quiet" });
}

/** @param {Table} table */
function hintButton(table) {
  // A chat that cannot keep the key from its model cannot keep a hint from it either.
  if (table.game?.you?.role === "spymaster" && table.game.board.some((card) => !card.color)) return null;
  return button([icon("hint"), "Hint"], () => table.askHint(), {
    class: "quiet", title: "The table is told that you took a hint", whyNot: table.hintWouldShowKey && "A hint names your cards. Show the key first.",
  });
}

/**
 * @param {Table} table
 * @param {Game} game
 */
function guessBar(table, game) {
  const word = table.selected;
  const whyNot = !word && "Pick a card on the board first.";
  const pointed = game.pointing?.[game.you?.player_id ?? ""]?.includes(word);
  const hasPartner = (game.turn?.player_ids.length ?? 0) > 1;
  const mustGuess = game.strict_rules && game.history.findLast(({ type }) => type === "clue" || type === "guess")?.type === "clue";
  return h("div.panel.move-bar", null, h("div.row.spread", null,
    button(word ? `Reveal ${word}` : "Pick a card", () => table.guess(word), { class: "primary reveal", whyNot, "data-action": "reveal" }),
    h("div.row", null,
      hasPartner && button("Point", () => table.point(word), { whyNot, "aria-pressed": Boolean(pointed), title: "Show your team which card you are thinking of", "data-action": "point" }),
      hintButton(table),
      button("End turn", () => table.pass(), { "data-action": "pass", whyNot: mustGuess && "Under strict rules, guess once before you end the turn." }))));
}

/**
 * The form stays while its clue awaits confirmation, so that a refused clue can be mended.
 * @param {Table} table
 * @param {Game} game
 */
function clueBar(table, game) {
  const { draft } = table;
  return h("div.panel.move-bar", { key: `clue ${game.turn?.number} ${game.you?.player_id}` },
    form({ class: "clue-form", hidden: Boolean(draft) },
      (fields) => table.show({ draft: { word: fields.text("word"), number: fields.number("number") } }),
      field("Clue", h("input", { name: "word", required: true, maxlength: ClueWordMaxLength, autocomplete: "off", autocapitalize: "none" })),
      field("Cards", select("number", numbers(ClueNumberMin, ClueNumberMax), "2")),
      h("button.button.primary", null, "Give clue"),
      hintButton(table)),
    draft && h("div.row.spread", null,
      h("p", null, "Tell the table ", h("strong.clue", null, `${draft.word} ${draft.number}`), "?"),
      h("div.row", null,
        button("Change it", () => table.show({ draft: undefined })),
        button("Confirm", () => table.giveClue(draft), { class: "primary", "data-action": "confirm", mounted: (element) => element.focus() }))));
}

/** @param {Table} table */
function hints(table) {
  const { hint, game } = table;
  /** @param {string} word A partner may have guessed it since. */
  const revealed = (word) => game?.board.some((card) => card.revealed && card.word === word);
  /** @type {(label: string, reason: string, use: () => void) => import("../lib/dom.js").View} */
  const suggestion = (label, reason, use) => h("li", null, button(label, use), h("span.small", null, reason));
  return hint && h("div.note.stack", { role: "status", mounted: bringIntoView },
    h("p", null, hint.advice),
    h("ul.suggestions", null,
      hint.clues?.map(({ word, number, reason }) => suggestion(`${word} ${number}`, reason, () => table.show({ draft: { word, number } }))),
      hint.guesses?.filter(({ word }) => !revealed(word)).map(({ word, reason }) => suggestion(word, reason, () => table.show({ selected: word })))));
}

/**
 * @param {Table} table
 * @param {Game} game
 */
function seatActions(table, game) {
  return h("div.row", null,
    game.you && guarded([icon("flag"), "Resign"], "Your team loses the game.", "Resign", () => table.manage("resign")),
    game.you && guarded("Leave", "A bot takes over your seat.", "Leave", () => table.manage("leave")),
    game.created_by_you && !table.seating.hosting && guarded("End the game", "It ends for everybody, with no winner.", "End it", () => table.manage("end")));
}
