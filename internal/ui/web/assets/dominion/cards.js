// Dominion's cards as they look on the table. A card's types are written on it
// as well as coloured.

import { classes, h } from "../lib/dom.js";
import { widest } from "../lib/words.js";

/** @import { Card } from "gen/dominionapi" */

/**
 * @typedef {object} Face
 * @property {() => void} read Opens the card, to read it.
 * @property {() => void} [act] What may be done with it now.
 * @property {string} [verb] Names act.
 * @property {string} [remark] What to know before acting, or why one can't.
 * @property {boolean} [careful] Nobody means it at the first click.
 * @property {boolean} [chosen] Set where several cards may be chosen.
 * @property {number} [left] For a supply pile.
 */

/**
 * A click acts only on a card whose text is in sight, and a touch never does: it
 * opens the card. Choosing among several can be undone, and so is always direct.
 * @param {Card} card
 * @param {Face} face
 */
export function cardView(card, { left, verb, read, act, careful, chosen }) {
  const { name, types } = card;
  /** @param {PointerEvent} event */
  const click = ({ currentTarget, pointerType }) => {
    const legible = /** @type {Element} */ (currentTarget).querySelector(".text")?.checkVisibility();
    const direct = chosen !== undefined || (legible && !careful && pointerType !== "touch" && !matchMedia("(pointer: coarse)").matches);
    (direct && act ? act : read)();
  };
  return h("button.card", {
    type: "button",
    class: classes({ [toneOf(types)]: true, empty: left === 0, usable: act }),
    "data-card": name,
    "aria-pressed": chosen,
    vars: { letters: widest(name) },
    on: { click },
  }, h("span.unseen", null, act ? verb : "Read"), cardFace(card, types.at(-1) ?? "", left));
}

/**
 * @param {Card} card
 * @param {string} types
 * @param {number} [left]
 */
export function cardFace(card, types, left) {
  return [
    h("span.title", null, card.name),
    h("span.body", null, worth(card), h("span.text", null, card.text)),
    h("span.foot", null,
      h("span.cost", null, "cost ", h("b", null, card.cost)),
      h("span.types", null, types),
      left !== undefined && h("span.left", null, `×${left}`, h("span.unseen", null, " left"))),
  ];
}

/**
 * What a basic card gives: coins are round, points are a shield, and a cost is neither.
 * @param {Card} card
 */
function worth({ types, coins, points }) {
  if (types.includes("Action")) return null;
  if (coins) return coin(coins);
  return points ? h("span.shield", null, points < 0 ? `−${-points}` : points) : null;
}

/** @param {number} amount */
export function coin(amount) {
  return h("span.coin", null, amount);
}

/**
 * Cards by name alone, with repeats counted.
 * @param {Record<string, number>} counts
 * @param {Map<string, Card>} known
 */
export function chips(counts, known) {
  return Object.entries(counts).map(([name, n]) =>
    h("span.chip", { class: toneOf(known.get(name)?.types ?? []), title: known.get(name)?.text }, name, n > 1 && h("b", null, ` ×${n}`)));
}

/** @param {string[]} names */
export function tally(names) {
  /** @type {Record<string, number>} */
  const counts = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** @param {string[]} types */
export function toneOf(types) {
  return (types.at(-1) ?? "action").toLowerCase();
}
