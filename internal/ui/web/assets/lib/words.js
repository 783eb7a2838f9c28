// Small helpers for the words on screen.

/**
 * Turns a name from the API into a label: "big_money" into "Big money".
 * @param {string} name
 */
export function sentence(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * @param {number} n
 * @param {string} one
 * @param {string} [many]
 */
export function count(n, one, many = `${one}s`) {
  return `${n} ${n === 1 ? one : many}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/**
 * A length of time, rounded up to its largest unit.
 * @param {number} seconds
 */
export function duration(seconds) {
  if (seconds < 60) return count(Math.ceil(seconds), "second");
  if (seconds < 3600) return count(Math.ceil(seconds / 60), "minute");
  if (seconds < 86400) return count(Math.ceil(seconds / 3600), "hour");
  return count(Math.ceil(seconds / 86400), "day");
}

/** @param {string} timestamp */
export function ago(timestamp) {
  const minutes = Math.floor((Date.now() - Date.parse(timestamp)) / 60000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return `${count(Math.floor(minutes / (24 * 60)), "day")} ago`;
}

/**
 * Estimates the width, in average letters, of a text's longest word, to fit it on a card.
 * @param {string} text
 */
export function widest(text) {
  return Math.max(...text.split(" ").map((word) =>
    word.length + 0.5 * (word.match(/[MW]/gi)?.length ?? 0) + 0.6 * (word.match(/[\u2e80-\ud7af]/g)?.length ?? 0)));
}

/**
 * Tells apart the players who have the same name.
 * @param {string[]} names By seat.
 */
export function toldApart(names) {
  return names.map((name, i) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (seat ${i + 1})`));
}
