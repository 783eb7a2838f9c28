// The screen behind a seat link. Taking the seat is a click of its own, so
// that merely opening the link, as its maker may, does not use it up.

import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";

/** @import { Screen, Stage } from "../lib/stage.js" */

/**
 * @param {Stage} stage Its connection has the link as its credential.
 * @param {string} id
 * @param {(token: string) => void} seated
 * @param {(rematch: string) => void} movedOn The link holds at a finished game's rematch.
 * @returns {Screen}
 */
export function claimScreen(stage, id, seated, movedOn) {
  const claim = () => stage.attempt(async () => seated((await stage.client.call("table_join", { table_id: id })).token));
  /** @type {import("gen/tableapi").Table | undefined} */
  let table;
  void stage.loader(async () => {
    const read = await stage.client.call("table_view", { table_id: id });
    if (read.rematch) movedOn(read.rematch);
    else table = read;
  })();
  return () => {
    if (!table) return stage.placeholder();
    if (table.status === "finished") {
      return h("section.panel.narrow", null,
        h("h1", null, "This game is over"),
        h("p.muted", null, table.result, " If there is a rematch, this link gives you your seat in it."),
        button("Look again", () => location.reload()));
    }
    return h("section.panel.narrow", null,
      h("h1", null, "Your seat is waiting"),
      h("p.muted", null, "The host made this link to give you your seat back. It works once, and this browser then keeps the seat."),
      button("Take my seat", claim, { class: "primary", "data-action": "claim" }));
  };
}
