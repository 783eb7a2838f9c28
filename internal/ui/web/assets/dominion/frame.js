// Dominion inside a chat. The frame never uses the call's token, which may be
// the model's: at a table with other callers, the person takes a seat of their own.

import { runFrame } from "../lib/frame.js";
import { Place } from "../lib/place.js";
import { dominionScreen } from "./screen.js";
import { Match } from "./match.js";

void runFrame((stage, _input, /** @type {import("gen/dominionapi").Result} */ { gameId }) =>
  gameId ? dominionScreen(new Match(stage, new Place("dominion", gameId))) : undefined);
