// Loading a game to review: from a PGN file or pasted text, with a choice among its games.

import { ListPGNGamesInputPGNMaxLength as PGNMaxLength } from "../constants/chess.js";
import { h } from "../lib/dom.js";
import { button, field, form, select } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { studyLinks } from "./study.js";

/** @import { Color, ListPGNGamesOutput as Listing, PGNEntry } from "gen/chessapi" */
/** @import { Screen, Stage } from "../lib/stage.js" */

/** @type {[string, string][]} */
const encodings = [["utf-8", "Unicode"], ["windows-1252", "Western European"], ["windows-1250", "Central European"], ["windows-1251", "Cyrillic"], ["gbk", "Chinese"]];

/**
 * A byte order mark overrides the encoding.
 * @param {File} file
 * @param {string} encoding
 * @returns {Promise<string>}
 */
function textOf(file, encoding) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} can’t be read.`));
    reader.readAsText(file, encoding);
  });
}

/**
 * @param {Stage} stage
 * @returns {Screen}
 */
export function loadScreen(stage) {
  let pgn = "";
  /** @type {Listing | undefined} */
  let listing;
  /** @type {File | undefined} A file whose letters are not all Unicode. */
  let doubtful;

  /** @param {string} text */
  const list = async (text) => {
    listing = undefined;
    if (!text.trim()) throw new Error("That is empty. Choose a PGN file, or paste a game.");
    if (text.length > PGNMaxLength) throw new Error("That is over a million characters. Save the games that you want to a smaller file.");
    listing = await stage.client.call("list_pgn_games", { pgn: (pgn = text) });
  };
  /** @param {Event} event */
  const pick = ({ target }) => {
    const [file] = /** @type {HTMLInputElement} */ (target).files ?? [];
    return file && stage.attempt(async () => {
      const text = await textOf(file, encodings[0][0]);
      doubtful = text.includes("\ufffd") ? file : undefined;
      await list(text);
    });
  };
  /** @param {Event} event */
  const reread = ({ target }) => stage.attempt(async () => doubtful && list(await textOf(doubtful, /** @type {HTMLSelectElement} */ (target).value)));
  const more = () => stage.attempt(async () => {
    const page = await stage.client.call("list_pgn_games", { pgn, from: listing?.nextFrom });
    listing = { ...page, games: [...listing?.games ?? [], ...page.games] };
  });
  /**
   * @param {number} pgnGame
   * @param {Color} [playerColor]
   */
  const open = (pgnGame, playerColor) => {
    const input = { pgn, pgnGame, playerColor, review: true };
    return stage.attempt(async () => (location.hash = `#/chess/${(await stage.client.call("create_chess_game", input)).sessionId}`));
  };

  return () => [studyLinks(), h("div.stack.study-page", null,
    h("h1", null, "Review a game"),
    form({ class: "panel" }, (fields) => stage.attempt(() => {
      doubtful = undefined;
      return list(fields.text("pgn"));
    }),
      field("A PGN file", h("input", { type: "file", on: { change: pick } })),
      doubtful && field("Some letters in it are not Unicode. If the names look wrong, choose its alphabet", select("encoding", encodings, undefined, { key: doubtful.name, on: { change: reread } })),
      h("details.more", null, h("summary", null, "Or paste the game"),
        field("PGN", h("textarea", { name: "pgn", rows: 5 })),
        h("button.button", null, "Read it"))),
    listing && h("section.stack", null,
      h("div", { role: "status" }, h("h2", null, count(listing.total, "game")), h("p.muted.small", null, "Say which side was yours, and the game counts in your profile.")),
      h("ol.pgn-games", null, listing.games.map((game) => entry(game, open))),
      listing.nextFrom && button("Show more", more)))];
}

/**
 * @param {PGNEntry} game
 * @param {(pgnGame: number, playerColor?: Color) => unknown} open
 */
function entry({ pgnGame, white = "White", black = "Black", result, movesPlayed, event, date, fault }, open) {
  if (fault) return h("li.panel.muted", { key: pgnGame }, `Game ${pgnGame} can’t be read. ${fault}`);
  const whyNot = movesPlayed === 0 && "This game has no moves to review.";
  return h("li.panel", { key: pgnGame },
    h("div", null, h("strong", null, `${white} – ${black}`),
      h("p.muted.small", null, [result === "*" ? "No result" : result, count(Math.ceil(movesPlayed / 2), "move"), event, date].filter(Boolean).join(" · "))),
    h("div.row", null,
      button("I was White", () => open(pgnGame, "white"), { whyNot }),
      button("I was Black", () => open(pgnGame, "black"), { whyNot }),
      button("Just review it", () => open(pgnGame), { class: "quiet", whyNot })));
}
