// Dominion inside a chat. The frame uses the call's token only if it is a user's, as it
// may be the model's: at a table with other callers, the person takes a seat of their own.

import { runFrame } from "../lib/frame.js";
import { Place } from "../lib/place.js";
import { dominionScreen } from "./screen.js";
import { Match } from "./match.js";

/** @typedef {{playerToken?: string, token?: string}} Call */

void runFrame((stage, /** @type {Call} */ input, /** @type {import("gen/dominionapi").GameSessionOutput} */ result) => {
  if (!result.gameId) return undefined;
  const place = new Place("dominion", result.gameId);
  if (result.private) place.take({ playerToken: result.playerToken ?? input.playerToken ?? input.token });
  return dominionScreen(new Match(stage, place));
});
