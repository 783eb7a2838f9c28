// A Dominion table: the supply, what is in play, the hand and the log.

import { classes, h } from "../lib/dom.js";
import { bringIntoView } from "../lib/focus.js";
import { hostPanel } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { isModel, playerName } from "../lib/players.js";
import { absences, awaited, helpSign, invitation, modelDelay, playAgain, seatOffer, turnTimer, watching } from "../lib/seatviews.js";
import { button, guarded, handOver, log, lookingBack, panel, stepper } from "../lib/widgets.js";
import { count, listed, sentence, toldApart } from "../lib/words.js";
import { cardView, chips, coin, tally } from "./cards.js";
import { cardRow, choicePanel, faceOf, turnButtons } from "./choices.js";
import { reader } from "./reader.js";

/** @import { Card, EndReason, GameState, Player } from "gen/dominionapi" */
/** @import { Screen } from "../lib/stage.js" */
/** @import { Match } from "./match.js" */

/** @type {Record<EndReason, string>} */
const endings = {
  provinces: "The Provinces ran out.",
  three_piles: "Three piles ran out.",
  turn_limit: "The game reached its turn limit.",
  ended: "The game was ended early.",
  resigned: "The game ended by resignation.",
  forfeit: "The game ended by forfeit.",
};

/**
 * @param {Match} match
 * @returns {Screen}
 */
export function dominionScreen(match) {
  return () => {
    const { game, finalVersion, seating, reading } = match;
    const state = game?.gameState;
    if (!game || !state) return match.stage.placeholder();
    const known = new Map(state.cards?.map((card) => [card.name, card]));
    const pending = match.due && game.pendingEffect;
    const others = state.players?.some((p) => !p.bot && p.seat !== state.yourSeat);
    const invite = (match.seated || seating.hosting) && !finalVersion && state.players?.some((p) => p.open) && invitation(seating, "Dominion");
    const beingRead = reading && known.get(reading.name);
    return h("div.table.dominion", { class: classes({ spelled: match.spelledOut }), "data-version": game.version },
      h("div.stack", null,
        !finalVersion && !match.seated && seatOffers(match, state),
        seating.gathering && h("div.stack", null, status(match, state), invite),
        supply(match, state, known),
        !seating.gathering && playArea(match, state, known),
        finalVersion > 1 && stepper(
          { first: 1, last: finalVersion, at: match.version, label: `Step ${match.version} of ${finalVersion}` },
          (version) => match.stepTo(version)),
        pending ? choicePanel(match, pending, known) : !seating.gathering && status(match, state),
        modelDelay(seating),
        absences(seating),
        state.hand && !state.gameOver && !seating.gathering && cardRow(match, "hand", state.hand, known),
        match.due && !seating.table?.unaided && hint(match),
        match.untold && others && !game.validMoves?.length && handOver(match.stage, () => match.show({ untold: false }))),
      h("div.side", null,
        !seating.gathering && invite,
        helpSign(seating),
        h("section.panel.seats", null, state.players?.map((p) => seat(match, state, p, known))),
        !finalVersion && goal(state),
        game.review && panel("Review", game.review.map((line) => h("p.small", null, line))),
        panel("Log", log("Log", h("ol.lines", null, game.log?.map((line) => h("li", null, line))))),
        state.trash && Object.keys(state.trash).length > 0 && panel("Trash", h("div.chips", null, chips(state.trash, known))),
        hostPanel(seating),
        !finalVersion && match.seated && h("div.row", null, leaving(match, state))),
      beingRead && reader(match, reading, beingRead));
  };
}

/**
 * @param {Match} match
 * @param {GameState} state
 * @param {Map<string, Card>} known
 */
function supply(match, state, known) {
  const piles = [...known.values()].map((card, place) =>
    cardView(card, { left: state.supply?.[card.name] ?? 0, ...faceOf(match, "supply", card, place) }));
  // The server lists the basic piles first, and then a kingdom of ten.
  return h("div.supply", { role: "group", "aria-label": "Supply" },
    h("div.basics", null, piles.slice(0, -10),
      button("Card texts", () => match.show({ spelledOut: !match.spelledOut }), { class: "quiet spell", "aria-pressed": match.spelledOut })),
    h("div.kingdom", null, piles.slice(-10)));
}

/**
 * It keeps to one line, so that the buttons below stay where they are.
 * @param {Match} match
 * @param {GameState} state
 * @param {Map<string, Card>} known
 */
function playArea(match, state, known) {
  const inPlay = state.players?.find((p) => p.seat === state.currentSeat)?.inPlay ?? [];
  return h("div.chips.in-play", { role: "group", "aria-label": "In play", tabindex: 0 }, !state.gameOver && [
    state.players?.map((p) => p.revealed?.length ? [h("span.label.as-written", null, `${nameOf(match, p.seat)}, face up`), chips(tally(p.revealed), known)] : null),
    h("span.label", null, "In play"),
    inPlay.length ? chips(tally(inPlay), known) : h("span.muted.small", null, "Nothing yet."),
  ]);
}

/**
 * @param {Match} match
 * @param {number} number
 */
function nameOf(match, number) {
  const players = match.game?.gameState?.players ?? [];
  if (number === match.seat && match.seated) return "You";
  if (players[number - 1]?.open) return "Free seat";
  return toldApart(players.map(({ seat, name, bot }) => {
    const model = modelAt(match, seat);
    return name ?? (model || bot ? playerName(model ?? `bot:${bot}`) : `Player ${seat}`);
  }))[number - 1];
}

/**
 * @param {Match} match
 * @param {number} number
 */
function modelAt({ seating }, number) {
  const player = seating.table?.seats[number - 1]?.player ?? "";
  return isModel(player) ? player : undefined;
}

/**
 * @param {Match} match
 * @param {GameState} state
 */
function status(match, state) {
  const { seating, finalVersion, due } = match;
  if (state.gameOver) return outcome(match, state);
  const decider = nameOf(match, state.decidingSeat ?? state.currentSeat);
  const means = h("p.means", null,
    h("span.muted", null, `Turn ${state.turn}`),
    h("span", null, count(state.actions, "action")),
    h("span", null, count(state.buys, "buy")),
    h("span", null, coin(state.spendable ?? state.coins), " to spend"));
  if (finalVersion) return lookingBack([means, h("p.small.muted", null, match.game?.log?.at(-1))], "Back to the end", () => match.stepTo(finalVersion));
  if (seating.gathering) {
    const [title, detail] = awaited(seating);
    return h("div.status", null, h("div", { "aria-live": "polite" }, h("h1", null, title), h("p.muted", null, detail)));
  }
  const waiting = decider === "Free seat" ? "Waiting for a free seat to be taken" : `Waiting for ${decider}`;
  return h("div.status", { class: classes({ due }) },
    h("div", { "aria-live": "polite" }, h("h1", null, due ? "Your turn" : waiting, " ", turnTimer(seating)), means),
    match.seated && h("div.row", null, turnButtons(match)));
}

/**
 * @param {Match} match
 * @param {GameState} state
 */
function outcome(match, state) {
  const winners = state.winners?.map((number) => nameOf(match, number)) ?? [];
  const verb = winners.length === 1 && winners[0] !== "You" ? "wins" : "win";
  return h("div.status", { key: "over", mounted: bringIntoView },
    h("div", { role: "status" },
      h("h1", null, winners.length ? `${listed(winners)} ${verb}` : "No winner"),
      h("p.muted", null, state.endReason && endings[state.endReason], " ", tieBreak(state))),
    playAgain(match.seating));
}

/**
 * Says why the points alone did not decide, if they did not.
 * @param {GameState} state
 */
function tieBreak({ scores = [], winners = [], endReason }) {
  const best = scores.find((score) => score.seat === winners[0]);
  if (!best || endReason === "resigned") return "";
  const losers = scores.filter((score) => !winners.includes(score.seat));
  const level = losers.find((score) => score.points === best.points && score.turns > best.turns);
  if (level) return `Level on ${count(best.points, "point")}, so fewer turns win: ${best.turns} against ${level.turns}.`;
  if (winners.length > 1) return `Level on ${count(best.points, "point")} and on turns, so the win is shared.`;
  return losers.some((score) => score.points >= best.points) ? "A seat that resigned cannot win." : "";
}

/** @param {Match} match */
function hint(match) {
  const { hint, game } = match;
  if (!hint) return h("div", null, button([icon("hint"), "Hint"], () => match.askHint(), { class: "quiet", "data-action": "hint" }));
  const options = game?.pendingEffect?.options ?? game?.turnOptions;
  const label = options?.find(({ command }) => command === hint.move)?.description ?? sentence(hint.move);
  return h("div.note.row.spread", { key: "hint", role: "status", mounted: bringIntoView }, h("p", null, hint.reason), button(label, () => match.play(hint.move)));
}

/** @param {GameState} state */
function goal({ supply = {} }) {
  const empty = Object.values(supply).filter((left) => left === 0).length;
  return panel("How to win",
    h("p.small", null, "Own the most victory points (VP) at the end. That comes when the Provinces, or any three piles, run out: ",
      h("strong", null, `${count(supply.Province ?? 0, "Province")} left, ${count(empty, "pile")} empty.`)),
    h("p.small.muted", null, "In a turn, play an Action card if you have one, then buy a card with your treasures. It goes into your deck, and you draw five new cards."));
}

/**
 * @param {Match} match
 * @param {GameState} state
 * @param {Player} player
 * @param {Map<string, Card>} known
 */
function seat(match, state, player, known) {
  return h("div.seat", null,
    h("details", { open: state.gameOver },
      h("summary", null,
        icon(modelAt(match, player.seat) ? "model" : player.bot ? "bot" : "person"),
        h("strong", null, nameOf(match, player.seat)),
        state.winners?.includes(player.seat) && h("span.badge.live", null, "winner"),
        h("span.points", null, player.points, h("span.label", null, " VP")),
        h("span.muted.small.sizes", null, `Hand ${player.handSize} · Deck ${player.deckSize} · Discard ${player.discardSize}`)),
      h("div.chips", null, chips(player.owned ?? {}, known))));
}

/**
 * What an onlooker is told, and offered.
 * @param {Match} match
 * @param {GameState} state
 */
function seatOffers(match, state) {
  const { seating } = match;
  const free = state.players?.find((p) => p.open);
  if (state.yourSeat) {
    return watching(seating, guarded("Take over", "You play this seat from here. Your agent can still move too.", "Take over", () => match.takeOver()));
  }
  const own = state.players?.filter((p) => !p.bot && !p.open && seating.mayTakeOver(p.seat)).map((p) =>
    guarded(`Take over from ${nameOf(match, p.seat)}`, "The seat moves here, and stops working where it was.", "Take over", () => match.sit("reissue_token", p.seat)));
  if (!free) return watching(seating, own?.length ? own : undefined);
  return h("div.stack", null, seatOffer("Take this seat", (name) => match.sit("join", free.seat, name)), Boolean(own?.length) && h("div.row", null, own));
}

/**
 * @param {Match} match
 * @param {GameState} state
 */
function leaving({ seating, place }, state) {
  const resigned = state.players?.find((p) => p.seat === state.yourSeat)?.bot;
  if (resigned) return h("p.muted.small", null, "You have resigned, and a bot plays out your seat.");
  if (!place.token) return !seating.hosting && seating.table && guarded([icon("flag"), "End the game"], "It ends with no winner.", "End it", () => seating.stop("end"));
  if (seating.gathering) return guarded("Leave", "Your seat becomes free.", "Leave", () => seating.stop("resign"));
  return guarded([icon("flag"), "Resign"], "You lose this game.", "Resign", () => seating.stop("resign"));
}
