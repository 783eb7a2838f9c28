// What a person reads of a refusal: the server's fact, or a sentence made from its data.

import { Refusal } from "./rpc.js";
import { count, duration } from "./words.js";

/** @import { InvalidArgumentsData, RateLimitedData } from "gen/coreapi" */

/** @param {unknown} error */
export function worded(error) {
  if (!(error instanceof Refusal)) return error instanceof Error ? error.message : String(error);
  if (error.name === "RATE_LIMITED") return limitReached(error.data);
  if (error.fact) return error.fact;
  return error.name === "INVALID_ARGUMENTS" ? invalidField(error.data) : "That could not be done.";
}

/**
 * What the forms call an argument, where that is not its own name.
 * @type {Record<string, string | undefined>}
 */
const fieldNames = { fen: "position", pgn: "game", player_name: "name", word: "clue", words: "word list", seats: "seating" };

/** @param {InvalidArgumentsData} data */
function invalidField(data) {
  const path = (data.field ?? "").split(".");
  // Nobody types an id: it comes from the address.
  if (/(_id|Id)$/.test(path[0])) return "There is no such game here. The link may be incomplete.";
  const name = path.findLast((part) => !/^\d+$/.test(part)) || "form";
  const label = fieldNames[name] ?? name.replace(/[A-Z]/g, "_$&").replaceAll("_", " ").toLowerCase();
  const entry = Number.parseInt(path.at(-1) ?? "", 10) + 1;
  return `${entry ? `Entry ${entry} of the` : "The"} ${label} ${demand(data)}.`;
}

/** @param {InvalidArgumentsData} data */
function demand({ fault, minimum, maximum }) {
  switch (fault) {
    case "missing": return "is missing";
    case "choice": return "is not one of the choices";
    case "repeats": return "has the same entry twice";
    case "range": return `must be ${bounds(minimum, maximum, String)}`;
    case "length": return `must have ${bounds(minimum, maximum, (n) => count(n, "character"))}`;
    case "count": return `must have ${bounds(minimum, maximum, (n) => count(n, "entry", "entries"))}`;
    default: return "can’t be used as it is";
  }
}

/**
 * @param {number | undefined} least
 * @param {number | undefined} most
 * @param {(n: number) => string} withUnit
 */
function bounds(least, most, withUnit) {
  if (most === undefined) return `at least ${withUnit(least ?? 0)}`;
  if (least === undefined) return `at most ${withUnit(most)}`;
  return least === most ? `exactly ${withUnit(most)}` : `from ${least} to ${withUnit(most)}`;
}

/** @param {Partial<RateLimitedData>} data */
function limitReached({ limit, retry_after_seconds }) {
  const wait = `Try again in ${duration(retry_after_seconds || 1)}.`;
  switch (limit) {
    case "active_games": return "You have as many unfinished games as this server allows. Finish or end one first.";
    case "total_games": return "This server holds as many games as it allows. Try again once some have ended.";
    case "new_games": return `You have started as many games as this server allows for now. ${wait}`;
    default: return `That was more than this server allows in so short a time. ${wait}`;
  }
}
