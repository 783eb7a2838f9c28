// The players that a table can seat, and their labels.

import { sentence } from "./words.js";

/** @import * as api from "gen/tableapi" */
/** @import { Client } from "./client.js" */

/**
 * The models that the server can seat, as table_create names them, and a note if it withholds them all.
 * @param {Client} client
 */
export async function listModels(client) {
  const { models, models_withheld } = await client.read("table://games");
  return { models: models.map((name) => `model:${name}`), withheld: models_withheld };
}

/**
 * Turns a player as table_create names it into a label: "bot:Negamax:4" into "Negamax, level 4".
 * @param {string} player
 */
export function playerName(player) {
  const [kind, name, level] = player.split(":");
  if (kind === "model") return player.slice("model:".length);
  if (kind !== "bot") return { open: "Free seat", random: "Random mover", sampling: "The chat’s model" }[kind] ?? "Player";
  if (!name || name === "default") return "Bot";
  if (level) return `${name}, level ${level}`;
  return name === name.toLowerCase() ? `${sentence(name)} bot` : name;
}

/** @param {api.Seat} seat */
export function seatName({ name, player }) {
  return player === "open" || player === `bot:${name}` ? playerName(player) : name;
}

/** @param {string} player As table_create names it. */
export function isModel(player) {
  return player.startsWith("model:") || player === "sampling";
}
