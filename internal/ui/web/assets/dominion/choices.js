// Turns the server's options into things to click. Nothing here knows a kingdom card.

import { h } from "../lib/dom.js";
import { bringIntoView } from "../lib/focus.js";
import { turnTimer } from "../lib/seatviews.js";
import { button } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { cardView } from "./cards.js";

/** @import { Card, Option, PendingEffect, Pick, Zone } from "gen/dominionapi" */
/** @import { Face } from "./cards.js" */
/** @import { Match } from "./match.js" */

const ALL_TREASURES = "play_treasure all";
/** A question with no more answers than this shows each as a button. */
const FEW_ANSWERS = 2;

/**
 * What can be done with a card now.
 * @param {Match} match
 * @param {Zone} zone
 * @param {Card} card
 * @param {number} place The card's place among those shown for its zone.
 * @returns {Face}
 */
export function faceOf(match, zone, card, place) {
  const read = () => match.show({ reading: { zone, name: card.name, place } });
  if (!match.due) return { read };
  const pending = match.game?.pendingEffect;
  return { read, ...(pending ? answerWith(match, pending, zone, card.name, place) : turnWith(match, zone, card)) };
}

/**
 * @param {Match} match
 * @param {Zone} zone
 * @param {Card} card
 * @returns {Partial<Face>}
 */
function turnWith(match, zone, { name, cost, types }) {
  const options = match.game?.turnOptions ?? [];
  const option = options.find((candidate) => zoneOf(candidate) === zone && candidate.cardNames?.[0] === name);
  const careful = holdsAction(match);
  const forfeit = careful ? "After this you can play no Action card in this turn." : undefined;
  if (zone === "supply") {
    if (option) return { verb: "Buy", act: () => match.play(option.command), remark: forfeit, careful: careful || types.includes("Curse") };
    const { buys = 0, spendable = 0 } = match.game?.gameState ?? {};
    if (!buys) return { remark: "You have no buy left." };
    return { remark: cost > spendable ? `It costs ${cost}, and you have ${spendable} to spend.` : undefined };
  }
  if (!option) return { remark: types.includes("Action") ? "You can play no Action card now." : undefined };
  if (!types.includes("Treasure")) return { verb: "Play", act: () => match.play(option.command) };
  // Once one treasure is in play, a buy no longer plays the others, and what was affordable is not.
  const all = options.some(({ command }) => command === ALL_TREASURES);
  return { verb: all ? "Play all treasures with" : "Play", act: () => match.play(all ? ALL_TREASURES : option.command), remark: forfeit, careful };
}

/**
 * Whether an Action card can still be played, which a treasure or a buy would give up.
 * @param {Match} match
 */
function holdsAction({ game }) {
  return Boolean(game?.turnOptions?.some((option) => zoneOf(option) === "hand" && !option.command.startsWith("play_treasure")));
}

/**
 * Plays them, or first opens one, which says what that gives up.
 * @param {Match} match
 * @param {Option} treasures
 */
function playTreasures(match, treasures) {
  const name = match.game?.turnOptions?.find((option) => option.command.startsWith("play_treasure") && zoneOf(option))?.cardNames?.[0];
  return name && holdsAction(match) ? match.show({ reading: { zone: "hand", name, place: 0 } }) : match.play(treasures.command);
}

/**
 * @param {Match} match
 * @param {PendingEffect} pending
 * @param {Zone} zone
 * @param {string} name
 * @param {number} place
 * @returns {Partial<Face>}
 */
function answerWith(match, { pick, effect, prompt }, zone, name, place) {
  if (pick?.zone !== zone || !pick.from.includes(name)) return {};
  if (pick.max === 1) return { verb: "Choose", act: () => match.play(`${effect} ${name}`), remark: prompt };
  const chosen = match.chosen.includes(place);
  const after = chosen ? match.chosen.filter((other) => other !== place) : [...match.chosen, place];
  if (after.length > pick.max) return { chosen, remark: `You have chosen ${count(pick.max, "card")} already. Put one back first.` };
  return { verb: "Choose", chosen, act: () => match.show({ chosen: after }) };
}

/**
 * Where the one card that a turn's option concerns lies; nowhere, if it needs a button.
 * @param {Option} option
 */
function zoneOf({ command, cardNames }) {
  if (cardNames?.length !== 1 || !command.endsWith(cardNames[0])) return undefined;
  return command.startsWith("buy ") ? "supply" : "hand";
}

/**
 * A turn's buttons are always the same two, so that neither moves under a finger.
 * @param {Match} match
 */
export function turnButtons(match) {
  const notDue = !match.due && "It is not your turn.";
  const treasures = match.game?.turnOptions?.find(({ command }) => command === ALL_TREASURES)
    ?? match.game?.turnOptions?.find(({ command }) => command.startsWith("play_treasure"));
  return [
    button("Play treasures", () => treasures && playTreasures(match, treasures), {
      "data-move": ALL_TREASURES, whyNot: notDue || (!treasures && "You have no treasure to play now. Buying a card plays them for you."),
    }),
    button("End turn", () => match.play("end_turn"), { class: "primary", "data-move": "end_turn", whyNot: notDue }),
  ];
}

/**
 * The choice that a card is waiting for.
 * @param {Match} match
 * @param {PendingEffect} pending
 * @param {Map<string, Card>} known
 */
export function choicePanel(match, pending, known) {
  const { card, prompt, pick, effect, options, step } = pending;
  /** @type {Partial<Record<Zone, string[]>>} The zones that are on the table anyway. */
  const onTable = { hand: match.game?.gameState?.hand, supply: [...known.keys()] };
  const shown = pick ? (onTable[pick.zone] ?? pick.from) : [];
  const spelledOut = !pick || options.length <= FEW_ANSWERS;
  const where = !spelledOut && onTable[pick.zone] && ` Choose in ${pick.zone === "hand" ? "your hand" : "the supply"}.`;
  return h("section.choice", { key: `${card} ${effect} ${step}`, "data-effect": effect, "data-step": step, "data-due": true, mounted: bringIntoView },
    h("div.row.spread", null,
      h("div", { "aria-live": "polite" }, h("h1", null, card, " ", turnTimer(match.seating)), h("p", null, prompt, h("span.muted", null, where))),
      h("div.row", null, spelledOut
        ? options.map(({ command, description }) => button(description, () => match.play(command), { "data-move": command }))
        : confirmButton(match, pending, pick, match.chosen.map((place) => shown[place])))),
    pick && !onTable[pick.zone] && cardRow(match, pick.zone, shown, known));
}

/**
 * It says what the chosen cards would do, in the server's words for that answer.
 * @param {Match} match
 * @param {PendingEffect} pending
 * @param {Pick} pick
 * @param {string[]} chosen
 */
function confirmButton(match, { effect, options }, pick, chosen) {
  if (pick.max === 1 && pick.min === 1) return null;
  const answer = options.find(({ cardNames = [] }) => cardNames.toSorted().join() === chosen.toSorted().join());
  const missing = pick.min - chosen.length;
  const label = missing > 0 ? `Choose ${missing} more` : answer?.description ?? `Confirm ${count(chosen.length, "card")}`;
  return button(label, () => match.play(`${effect} ${chosen.join(",")}`.trim()), {
    class: chosen.length ? "primary" : "", "data-action": "confirm", whyNot: missing > 0 && `Choose ${count(missing, "more card")} first.`,
  });
}

/**
 * @param {Match} match
 * @param {Zone} zone
 * @param {string[]} names
 * @param {Map<string, Card>} known
 */
export function cardRow(match, zone, names, known) {
  return h("div.card-row", { class: zone, role: "group", "aria-label": zone }, names.map((name, place) => {
    const card = known.get(name);
    return card && cardView(card, faceOf(match, zone, card, place));
  }));
}
