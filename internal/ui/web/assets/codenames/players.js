// Who is at a Codenames table, and how to sit down.

import { JoinGameInputPlayerNameMaxLength } from "../constants/codenames.js";
import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { isModel } from "../lib/players.js";
import { lastName } from "../lib/seatviews.js";
import { button, choice, field, form, guarded } from "../lib/widgets.js";
import { teamName } from "./board.js";

/** @import { CodenamesScreenOutput, Player, Team } from "gen/codenamesapi" */
/** @import { Table } from "./table.js" */

/**
 * One team's players, or those who have no team yet.
 * @param {Table} table
 * @param {CodenamesScreenOutput} game
 * @param {Team | undefined} team
 */
export function roster(table, game, team) {
  const members = game.players.filter((p) => p.team === team).sort((a, b) => Number(b.role === "spymaster") - Number(a.role === "spymaster"));
  return h("ul.roster", null, members.map((p) =>
    h("li", { class: classes({ due: game.turn?.player_ids.includes(p.player_id) }) },
      icon(kindOf(table, p)),
      h("span.name", null, p.name),
      p.player_id === game.you?.player_id && h("span.badge.live", null, "you"),
      kindOf(table, p) !== "person" && h("span.badge", null, kindOf(table, p)),
      h("span.role", null, p.role))));
}

/**
 * To the game, whatever the server moves for is a bot. The table knows which of them are models.
 * @param {Table} table
 * @param {Player} player
 */
function kindOf({ seating }, player) {
  if (player.bot) return seating.table?.seats.some((seat) => seat.name === player.name && isModel(seat.player)) ? "model" : "bot";
  return player.player_type === "LLM" ? "model" : "person";
}

/** @param {Table} table */
export function joinForm(table) {
  return form({ class: "stack join" },
    (fields) => {
      lastName.set(fields.text("name"));
      return table.join({ player_name: fields.text("name"), team: fields.optional("team"), role: fields.optional("role") });
    },
    field("Your name", h("input", { name: "name", required: true, maxlength: JoinGameInputPlayerNameMaxLength,
      autocomplete: "nickname", value: table.seats.all().length ? "" : lastName.get() })),
    choice("Team", "team", [["", "Either"], ["red", teamName("red")], ["blue", teamName("blue")]]),
    choice("Role", "role", [["", "Either"], ["spymaster", "Spymaster"], ["operative", "Operative"]]),
    h("button.button.primary", null, "Take a seat"));
}

/**
 * The other seats that this person may move to: those held in this browser,
 * and those that their agent took elsewhere.
 * @param {Table} table
 * @param {CodenamesScreenOutput} game
 */
export function otherSeats(table, game) {
  return game.players.filter((p) => p.player_id !== game.you?.player_id).flatMap((p) => {
    const held = table.seats.all().find((seat) => seat.playerID === p.player_id);
    if (held) return button(`Play as ${p.name}`, () => table.sit(held.token), { class: game.turn?.player_ids.includes(p.player_id) && !table.due ? "primary" : "quiet" });
    if (game.you || !game.your_player_ids.includes(p.player_id)) return [];
    return guarded(`Take over from ${p.name}`, "The seat moves here, and stops working where it was.", "Move it", () => table.reclaim(p.player_id));
  });
}
