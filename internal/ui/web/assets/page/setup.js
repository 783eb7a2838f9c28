// What the forms for new tables share: the turn timer, help, and seating by the table tools.

import { h } from "../lib/dom.js";
import { Place } from "../lib/place.js";
import { checkbox, field, select } from "../lib/widgets.js";
import { duration } from "../lib/words.js";

/** @import { SeatRequest } from "gen/tableapi" */
/** @import { Client } from "../lib/client.js" */
/** @import { Fields } from "../lib/widgets.js" */

const TURN_SECONDS = [30, 60, 120, 300, 86400];

/** @param {string} penalty What running out means in this game. */
export function timerField(penalty) {
  /** @type {[string, string][]} */
  const limits = TURN_SECONDS.map((seconds) => [`${seconds}`, `${duration(seconds)}, then ${penalty}`]);
  return field("Time for a turn", select("turn_seconds", [["", "No limit"], ...limits]));
}

/** @param {Fields} fields */
export function timerIn(fields) {
  return fields.number("turn_seconds") || undefined;
}

/** It shows only while a seat is left open: against bots there is always help. */
export function helpField() {
  return checkbox("help", ["Allow help ", h("span.muted", null, "(every player may take hints during the game, and all can see that it is on)")]);
}

/**
 * @param {Fields} fields
 * @param {string[]} players
 */
export function helpIn(fields, players) {
  return fields.has("help") && players.includes("open");
}

/**
 * Sets a table that starts once it is full, and takes its one seat for "me".
 * @param {Client} client
 * @param {string} game
 * @param {SeatRequest[]} seats
 * @param {Fields} fields Of a form that has timerField.
 * @param {Record<string, unknown>} options
 * @returns {Promise<string>} The table's path.
 */
export async function setTable(client, game, seats, fields, options) {
  const help = helpIn(fields, seats.map(({ player }) => player));
  const table = await client.call("table_create", { game, seats, turn_seconds: timerIn(fields), help, options });
  new Place(game, table.table_id).take({ playerToken: table.seats.find((seat) => seat.token)?.token });
  return `${game}/${table.table_id}`;
}
