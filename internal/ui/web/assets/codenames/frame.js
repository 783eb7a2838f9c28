// Codenames inside a chat. The frame sits only in a person's seat: when the
// call was a model's, it shows the seat that an earlier frame held, or none.

import { runFrame } from "../lib/frame.js";
import { codenamesScreen } from "./screen.js";
import { Seats } from "./seats.js";
import { Table } from "./table.js";

/** @typedef {{game_id: string, player_token?: string, token?: string}} Call */

void runFrame((stage, /** @type {Partial<Call>} */ input, /** @type {Call} */ { game_id, player_token = input.player_token ?? input.token }) => {
  /** @type {import("../lib/stage.js").Screen} */
  let screen = () => stage.placeholder();
  void stage.loader(async () => {
    const seats = new Seats(game_id);
    // A token that has died since the call leaves an onlooker's view.
    const seen = player_token ? await stage.client.call("codenames_screen", { game_id, player_token }).catch(() => undefined) : undefined;
    if (player_token && seen?.you?.player_type === "USER") seats.take(player_token, seen.you.player_id);
    screen = codenamesScreen(new Table(stage, game_id, seats));
  })();
  return () => screen();
});
