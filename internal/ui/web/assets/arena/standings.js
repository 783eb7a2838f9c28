// A run's players, best first, each with its interval as a bar.

import { h } from "../lib/dom.js";

/** @import { Report, Standing } from "gen/arenaapi" */

/** @param {Report} report */
export function standingsView({ players, anchor }) {
  const ends = players.flatMap(({ low, high }) => (low === undefined || high === undefined ? [] : [low, high]));
  const [lowest, highest] = [Math.min(...ends), Math.max(...ends)];
  /** @param {number | undefined} rating */
  const place = (rating = lowest) => `${(100 * (rating - lowest)) / (highest - lowest || 1)}%`;
  return h("ol.ranking", null, players.map((standing) => {
    const { player, rating, low, high } = standing;
    const rated = rating !== undefined;
    return h("li", { key: player },
      h("span.who", null, h("strong", null, player), h("span.muted.small", null, record(standing))),
      h("span.interval", { "aria-hidden": "true" }, rated && h("span.spread-bar", { vars: { low: place(low), high: place(high) } }), rated && h("span.mark", { vars: { at: place(rating) } })),
      h("span.rating", null, h("strong", null, rated ? String(rating) : "–"), rated && h("span.muted.small", null, player === anchor ? "anchor" : `${low} to ${high}`)));
  }));
}

/** @param {Standing} standing */
function record({ wins, draws, losses, illegal, unreadable, truncated, forfeits, cost, cost_estimated, measures = {} }) {
  return [
    `won ${wins}, drew ${draws}, lost ${losses}`,
    ...Object.entries(measures).map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`),
    illegal > 0 && `illegal ${illegal}`,
    unreadable > 0 && `unreadable ${unreadable}`,
    truncated > 0 && `cut off ${truncated}`,
    forfeits > 0 && `forfeits ${forfeits}`,
    cost !== 0 && costText(cost, cost_estimated),
  ].filter(Boolean).join(" · ");
}

/** @param {number | undefined} dollars @param {boolean | undefined} estimated */
export function costText(dollars, estimated) {
  if (dollars === undefined) return "cost unknown";
  return `$${dollars.toFixed(dollars < 0.1 ? 4 : 2)} ${estimated ? "estimated" : "spent"}`;
}
