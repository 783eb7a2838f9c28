// The form for a new table of a game that has no screen of its own, made from what the server says of it.

import { h } from "../lib/dom.js";
import { listModels, playerName } from "../lib/players.js";
import { nameField, nameIn } from "../lib/seatviews.js";
import { checkbox, field, select } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { setTable, timerField } from "../page/setup.js";

/** @import { GameGuide } from "gen/tableapi" */
/** @import { Client } from "../lib/client.js" */
/** @import { Fields } from "../lib/widgets.js" */
/** @import { Lobby } from "../page/lobbies.js" */

/**
 * What the form needs of an option's JSON Schema.
 * @typedef {{type: string, default?: string | number | boolean, enum?: string[], minimum?: number, maximum?: number, maxLength?: number}} Option
 */

/**
 * @param {string} name
 * @param {GameGuide} [known] Without it, the form reads the guide when it opens.
 * @returns {Lobby}
 */
export function plainLobby(name, known) {
  /** @param {Client} client */
  const guideFrom = async (client) => {
    known ??= (await client.read("table://games")).games.find(({ game }) => game === name);
    if (!known) throw new Error("This server has no such game.");
    return known;
  };
  return {
    name,
    title: known?.title ?? sentence(name),
    pitch: known?.how_to_play ?? "",
    template: "",
    async options(client) {
      const [guide, { models, withheld }] = await Promise.all([guideFrom(client), listModels(client)]);
      const players = ["bot", ...guide.bots.map((bot) => `bot:${bot}`), ...models].map((player) => /** @type {[string, string]} */ ([player, playerName(player)]));
      return () => [
        h("p", null, guide.how_to_play),
        nameField(),
        field("Your seat", select("seat", seatNumbers(guide.min_seats).map((seat) => [`${seat}`, `Seat ${seat}`]))),
        seatNumbers(guide.max_seats - 1).map((other) => field(`Opponent ${other}`,
          select(`player${other}`, [...(other < guide.min_seats ? [] : [/** @type {[string, string]} */ (["", "Nobody"])]), ...players, ["open", "A friend or your agent"]]))),
        withheld && h("p.muted.small", null, withheld),
        optionsOf(guide).map(([option, schema]) => optionField(option, schema)),
        timerField("a bot plays it"),
      ];
    },
    async start(client, fields) {
      const guide = await guideFrom(client);
      /** @type {import("gen/tableapi").SeatRequest[]} */
      const seats = seatNumbers(guide.max_seats - 1).map((other) => ({ player: fields.text(`player${other}`) })).filter(({ player }) => player);
      seats.splice(fields.number("seat") - 1, 0, { player: "me", name: nameIn(fields) });
      const options = optionsOf(guide).map(([option, schema]) => [option, optionIn(fields, `option.${option}`, schema)]);
      return setTable(client, name, seats, fields, Object.fromEntries(options));
    },
  };
}

/** @param {number} count */
function seatNumbers(count) {
  return Array.from({ length: count }, (_, i) => i + 1);
}

/**
 * The options that one field can hold.
 * @param {GameGuide} guide
 */
function optionsOf(guide) {
  const all = /** @type {Record<string, Option>} */ (guide.options?.properties ?? {});
  return Object.entries(all).filter(([, { type }]) => type !== "array" && type !== "object");
}

/**
 * @param {string} option
 * @param {Option} schema
 */
function optionField(option, schema) {
  const [name, label] = [`option.${option}`, sentence(option.replaceAll("_", " "))];
  if (schema.type === "boolean") return checkbox(name, label, { checked: schema.default });
  if (schema.enum) return field(label, select(name, schema.enum.map((value) => [value, value]), `${schema.default}`));
  const kind = schema.type === "string" ? { maxlength: schema.maxLength } : { type: "number", min: schema.minimum, max: schema.maximum };
  return field(label, h("input", { name, value: schema.default, ...kind }));
}

/**
 * @param {Fields} fields
 * @param {string} name
 * @param {Option} schema
 */
function optionIn(fields, name, { type }) {
  if (type === "boolean") return fields.has(name);
  return type === "string" || !fields.text(name) ? fields.optional(name) : fields.number(name);
}
