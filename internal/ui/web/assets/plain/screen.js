// The board of any game: its view as text, and its legal moves as buttons.

import { TableMoveInputMoveMaxLength } from "../constants/table.js";
import { expand } from "../lib/client.js";
import { classes, h } from "../lib/dom.js";
import { hostPanel } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { seatName } from "../lib/players.js";
import { Seating } from "../lib/seating.js";
import { absences, awaited, invitation, modelDelay, playAgain, seatOffer, turnTimer, watching } from "../lib/seatviews.js";
import { button, field, form, guarded, log, panel } from "../lib/widgets.js";
import { listed, sentence } from "../lib/words.js";

/** @import { Table } from "gen/tableapi" */
/** @import { Place } from "../lib/place.js" */
/** @import { Screen, Stage } from "../lib/stage.js" */

/**
 * @param {Stage} stage
 * @param {Place} place
 * @returns {Screen}
 */
export function plainScreen(stage, place) {
  /** @type {Table | undefined} */
  let table;
  const table_id = place.id;
  const refresh = stage.live(expand("table://tables/{table_id}", { table_id }), async () => {
    const read = await place.look(() => stage.client.call("table_view", { table_id, token: place.token, since_version: 0 }));
    await seating.sync(read.version, [read.status, read.seats, read.rematch]);
    table = read;
  });
  const seating = new Seating(stage, place, refresh);

  /** @param {string} move */
  const play = (move) => {
    const input = { table_id, token: place.token ?? "", move, expected_version: table?.version };
    return stage.attempt(() => stage.client.call("table_move", input).then(refresh));
  };
  /** @param {{name?: string, seat?: number, again?: boolean}} who */
  const join = (who) => stage.attempt(async () => {
    place.take({ playerToken: (await stage.client.call("table_join", { table_id, ...who })).token });
    await refresh();
  });

  return () => {
    if (!table) return stage.placeholder();
    const { seat, seats, status } = table;
    const [due, over, free] = [table.due.includes(seat ?? 0), status === "finished", seats.some(({ player }) => player === "open")];
    const own = seats.filter((held) => seating.mayTakeOver(held.seat)).map((held) =>
      guarded(`Take over ${seatName(held)}`, "The seat moves here, and stops working where it was.", "Take over", () => join({ seat: held.seat, again: true })));
    return h("div.table.plain", { "data-version": table.version },
      h("div.stack", null,
        h("div.status", { class: classes({ due }) }, h("div", { "aria-live": "polite" }, h("h1", null, headline(table, due)), seating.expected.length > 0 && h("p.muted", null, awaited(seating)[1])),
          turnTimer(seating), playAgain(seating)),
        modelDelay(seating),
        absences(seating),
        !seat && !over && (free ? seatOffer("Take a seat", (name) => join({ name })) : watching(seating, own.length ? own : undefined)),
        h("pre.panel.view", { tabindex: 0, role: "region", "aria-label": "The position" }, table.view),
        due && moves(table, play)),
      h("div.side", null,
        free && !over && invitation(seating, sentence(table.game)),
        panel("Seats", h("ol", null, seats.map((held) => h("li", null, seatName(held), held.seat === seat && " (you)", held.score === 1 && " won")))),
        table.events && panel("So far", log("What has happened", h("ol.small", null, table.events.map((event) => h("li", null, event))))),
        seat !== undefined && status === "active" && h("div.row", null, guarded([icon("flag"), "Resign"], "You lose this game.", "Resign", () => seating.stop("resign"))),
        hostPanel(seating)));
  };
}

/**
 * @param {Table} table
 * @param {boolean} due
 */
function headline({ result, status, due: awaited, seats }, due) {
  if (result) return result;
  if (status === "waiting") return "Waiting for players";
  return due ? "Your move" : `${listed(awaited.map((seat) => seatName(seats[seat - 1])))} to move`;
}

/**
 * @param {Table} table
 * @param {(move: string) => unknown} play
 */
function moves({ legal_moves, version }, play) {
  if (legal_moves) return h("div.row.moves-offered", null, legal_moves.map((move) => button(move, () => play(move))));
  return form({ class: "row fields", key: version }, (fields) => play(fields.text("move")),
    field("Your move", h("input", { name: "move", required: true, maxlength: TableMoveInputMoveMaxLength, autocomplete: "off" })),
    h("button.button.primary", null, "Play"));
}
