// What every game's screen shows of its seats: sitting down, watching, the
// turn timer and playing again.

import { SeatNameMaxLength } from "../constants/table.js";
import { classes, h } from "./dom.js";
import { invitePanel } from "./invite.js";
import { seatName } from "./players.js";
import { remembered } from "./storage.js";
import { button, field, form, guarded } from "./widgets.js";
import { duration, listed } from "./words.js";

/** @import { Seating } from "./seating.js" */
/** @import { Children } from "./dom.js" */
/** @import { Fields } from "./widgets.js" */

const URGENT_SECONDS = 10;
const SLOW_SECONDS = 15;

export const lastName = remembered("name", "");

export function nameField() {
  return field("Your name", h("input", { name: "name", maxlength: SeatNameMaxLength, autocomplete: "nickname", value: lastName.get() }));
}

/**
 * Reads nameField, and remembers the name for the next table.
 * @param {Fields} fields
 */
export function nameIn(fields) {
  lastName.set(fields.text("name"));
  return fields.optional("name");
}

/**
 * @param {string} label
 * @param {(name: string | undefined) => unknown} join
 */
export function seatOffer(label, join) {
  return form({ class: "panel row fields offer" }, (fields) => join(nameIn(fields)),
    nameField(), h("button.button.primary", { "data-action": "join" }, label));
}

/**
 * Tells an onlooker why they are one.
 * @param {Seating} seating
 * @param {Children} [takeOver] The controls with which they may play after all.
 */
export function watching({ viewer, table }, takeOver) {
  let reason = "You have no seat at this table.";
  if (viewer.guest) reason = "Every seat is taken. If one was yours, ask the host for a link to it.";
  else if (table?.seats.some((seat) => seat.player === "me")) reason = "This game is being played by your agent, or in another browser or tab.";
  return h("div.note.stack.watching", null, h("p", null, h("strong", null, "You are watching. "), reason), takeOver && h("div.row", null, takeOver));
}

/**
 * The invite, for the host of a table with a free seat.
 * @param {Seating} seating
 * @param {string} title The game's.
 */
export function invitation(seating, title) {
  return !seating.viewer.guest && invitePanel(seating.invite, title, seating.viewer.id);
}

/** @param {number} seconds */
function onTheClock(seconds) {
  return seconds < 3600 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : duration(seconds);
}

/**
 * The time that a person has left, or that a model has taken.
 * @param {Seating} seating
 */
export function turnTimer(seating) {
  const asked = seating.secondsAsked();
  if (asked !== undefined) {
    return h("span.badge.timer", { class: classes({ warn: Boolean(seating.table?.delay) }), role: "timer", "aria-live": "off" }, `asked ${onTheClock(asked)} ago`);
  }
  const left = seating.secondsLeft();
  return left !== undefined && h("span.badge.timer", { class: classes({ warn: left <= URGENT_SECONDS }), role: "timer", "aria-live": "off" }, `${onTheClock(left)} left`);
}

/**
 * Why a model has not moved, once it has failed or is slow, and what can be done.
 * @param {Seating} seating
 */
export function modelDelay(seating) {
  const slow = (seating.secondsAsked() ?? 0) >= SLOW_SECONDS;
  const reason = seating.table?.delay ?? (slow && "The model has not answered yet. The host can replace it.");
  return reason && h("p.note.delay", { role: "status" }, reason, seating.hosting && " To do that, open “Manage the table”.");
}

/**
 * What a table is waiting for before its start, as a heading and a line.
 * @param {Seating} seating
 * @param {string} [gathering] The heading while seats are free.
 * @returns {[title: string, detail: string]}
 */
export function awaited({ table, expected }, gathering = "Waiting for players") {
  const seats = table?.seats ?? [];
  if (expected.length === 0) return [gathering, "The game starts once every seat is taken."];
  const here = seats.filter(({ player, expected }) => !expected && (player === "me" || player === "other"));
  return ["Waiting for the rematch", `Here: ${listed(here.map(seatName)) || "nobody"}. Still to come: ${listed(expected.map(seatName))}.`];
}

/**
 * Lets a player go on without those who stay away.
 * @param {Seating} seating
 */
export function absences(seating) {
  return seating.absent.map((seat) => h("div.note.row.spread.absence", { key: seat.seat },
    h("p", { role: "status" }, seat.player === "open" ? "Nobody has taken the free seat." : `${seatName(seat)} has been away for a while.`),
    guarded("Hand the seat to a bot", "A bot plays it from now on. Only the host can give it back.", "Hand it over", () => seating.handToBot(seat.seat))));
}

/** @param {Seating} seating */
export function helpSign({ table }) {
  return table?.help && table.status !== "finished" && h("p.small.help-sign", null, h("span.badge.live", null, "Help is on"), " Every player may take hints.");
}

/**
 * For a game of teams that is over, until somebody has asked for its rematch.
 * @param {Seating} seating
 */
export function playAgainMixed(seating) {
  const { table, viewer } = seating;
  const mayAsk = table?.status === "finished" && !table.rematch && (table.host || viewer.token) && !seating.stage.venue.chat;
  return mayAsk && h("div", null, button("Rematch with new partners", () => seating.playAgain(true), { class: "quiet" }));
}

/**
 * For a game that is over.
 * @param {Seating} seating
 */
export function playAgain(seating) {
  const { table, viewer } = seating;
  if (table?.status !== "finished" || seating.stage.venue.chat) return null;
  if (seating.rematchGone) {
    return h("p.muted.small", { role: "status" }, "The rematch is no longer there for you. ",
      viewer.guest ? "Ask the host for a new invite." : h("a", { href: `#/new/${viewer.game}` }, "Set a new table"));
  }
  if (table.host || viewer.token || (table.rematch && !viewer.guest)) {
    return button(table.rematch ? "Go to the rematch" : "Play again", () => seating.playAgain(), { class: "primary", "data-action": "rematch" });
  }
  return table.rematch && h("p.muted.small", null, "The players have gone on to a rematch. Ask the host for its invite.");
}
