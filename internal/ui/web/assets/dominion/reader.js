// One card, large enough to read, with the button that does what a click on it would.

import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { cardFace, toneOf } from "./cards.js";
import { faceOf } from "./choices.js";

/** @import { Card } from "gen/dominionapi" */
/** @import { Reading, Match } from "./match.js" */

/**
 * @param {Match} match
 * @param {Reading} reading
 * @param {Card} card
 */
export function reader(match, { zone, place }, card) {
  const { verb, act, remark } = faceOf(match, zone, card, place);
  const left = match.game?.gameState?.supply?.[card.name] ?? 0;
  /** Closing the dialog, rather than removing it, hands the focus back to the card. */
  const close = () => {
    document.querySelector("dialog")?.close();
    match.show({ reading: undefined });
  };
  return h("dialog.reader", {
    "aria-label": card.name,
    mounted: (dialog) => /** @type {HTMLDialogElement} */ (dialog).showModal(),
    on: { cancel: close, click: ({ target, currentTarget }) => target === currentTarget && close() },
  }, h("div.stack", null,
    h("div.card.large", { class: toneOf(card.types) }, cardFace(card, card.types.join(" · "))),
    h("p.muted.small", null, `${count(left, "card")} in the supply. `, remark),
    h("div.row.spread", null,
      button("Close", close),
      act && button(`${verb} ${card.name}`, () => {
        close();
        act();
      }, { class: "primary", "data-action": "use-card" }))));
}
