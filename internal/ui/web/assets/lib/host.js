// The host's panel, which every game's screen shows.

import { h } from "./dom.js";
import { bringIntoView } from "./focus.js";
import { icon } from "./icons.js";
import { handOut } from "./invite.js";
import { playerName, seatName } from "./players.js";
import { field, form, guarded, select } from "./widgets.js";
import { sentence } from "./words.js";

/** @import { Seat } from "gen/tableapi" */
/** @import { Seating } from "./seating.js" */

/**
 * The host's powers over the seats and the game.
 * @param {Seating} seating
 */
export function hostPanel(seating) {
  const { table } = seating;
  if (!table || !seating.hosting) return null;
  const hasOpenSeat = table.seats.some((seat) => seat.player === "open");
  return h("details.panel.more.hosting", null,
    h("summary", null, "Manage the table"),
    h("div.stack", null,
      table.seats.filter((seat) => seat.seat !== table.seat).map((seat) => seatPowers(seating, seat)),
      seating.gathering && h("p.muted.small", null, "Giving away the last free seat here starts the game."),
      !hasOpenSeat && table.status === "active" && h("details.more", null,
        h("summary", null, "Invite somebody to watch"),
        h("div.stack", null, handOut("Link for onlookers", seating.invite, "Whoever opens the link can watch, and take a seat that you free."))),
      h("div.row", null,
        guarded("Change the invite", "The old link stops working. Those who are seated stay.", "Change it", () => seating.renewInvite()),
        guarded([icon("flag"), "End the game"], "It ends for everybody, with no winner.", "End it", () => seating.stop("end")))));
}

/**
 * @param {Seating} seating
 * @param {Seat} seat
 */
function seatPowers(seating, seat) {
  const name = seatName(seat);
  const isPerson = seat.player === "me" || seat.player === "other";
  const link = isPerson && seating.links.get(seat.seat);
  /** @type {[string, string][]} */
  const players = [["bot", "A bot"], ["open", seating.table?.status === "waiting" ? "Nobody (remove)" : "Whoever has the invite"]];
  for (const model of seating.models) players.push([model, playerName(model)]);
  return h("div.stack.seat-powers", { key: `${seat.seat} ${seat.player} ${seat.name}`, "data-seat": seat.seat },
    h("p", null, h("strong", null, name), h("span.muted.small", null, ` ${sentence(seat.role ?? `seat ${seat.seat}`)}`)),
    form({ class: "row fields" }, (fields) => seating.replace(seat.seat, fields.text("player")),
      field("Give the seat to", select("player", [["", "Choose…"], ...players.filter(([player]) => player !== seat.player)], "", { required: true })),
      h("button.button", { "aria-label": `Give away the seat of ${name}` }, "Give")),
    isPerson && guarded([icon("link"), "Link to get the seat back"], `The seat stops working where ${name} has it now, until the link is opened.`, "Make the link", () => seating.makeLink(seat.seat)),
    link && h("div.stack.seat-link", { key: link, mounted: bringIntoView }, handOut("Seat link", link, `It works once. Give it to ${name} alone.`)));
}
