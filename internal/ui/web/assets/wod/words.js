// The labels and notices of a chronicle's page.

import { notify } from "../lib/messages.js";
import { sentence } from "../lib/words.js";

/** @import { Clock } from "gen/wodapi" */

/** @param {...(string | false | undefined)} sentences What came of an action. */
export function tell(...sentences) {
  const text = sentences.filter(Boolean).join(" ");
  if (text) notify(text);
}

/** @param {string} name */
export function traitLabel(name) {
  return name === "self_control" ? "Self-Control" : sentence(name);
}

/** @param {Clock} clock */
export function clockLabel({ day, time, night }) {
  return `Day ${day}, ${time}${night ? "" : " · daylight"}`;
}

/**
 * @param {readonly string[]} values
 * @returns {[value: string, label: string][]}
 */
export function options(values) {
  return values.map((value) => [value, sentence(value)]);
}
