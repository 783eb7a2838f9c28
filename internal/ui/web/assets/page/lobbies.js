// What the home page knows of each game: how it looks, and how to list and start its tables.

import { clockField, clockIn } from "../chess/clock.js";
import { opponentPicker, tile } from "../chess/picker.js";
import { studyLinks } from "../chess/study.js";
import { WordsMinItems } from "../constants/codenames.js";
import { GameSessionInputKingdomCardsMaxItems, SeatMax } from "../constants/dominion.js";
import { NameMaxLength } from "../constants/wod.js";
import { h } from "../lib/dom.js";
import { Place } from "../lib/place.js";
import { listModels, playerName } from "../lib/players.js";
import { nameField, nameIn } from "../lib/seatviews.js";
import { checkbox, choice, field, numbers, select } from "../lib/widgets.js";
import { helpField, helpIn, setTable, timerField, timerIn } from "./setup.js";

/** @import { Opponent as ChessOpponent } from "gen/chessapi" */
/** @import { CatalogCard, Opponent as DominionOpponent } from "gen/dominionapi" */
/** @import { Client } from "../lib/client.js" */
/** @import { Children } from "../lib/dom.js" */
/** @import { Fields } from "../lib/widgets.js" */

/**
 * @typedef {object} Lobby
 * @property {string} name
 * @property {string} title
 * @property {string} pitch
 * @property {string} template A resource template that the server has if it serves this game.
 * @property {(client: Client) => Promise<Omit<import("./tables.js").Entry, "game">[]>} [list] For a game that table_list does not know.
 * @property {(client: Client, redraw: () => void) => Promise<() => Children>} options Loads what the form for a new table needs.
 * @property {(client: Client, fields: Fields) => Promise<string>} start Returns the new table's path.
 */

/** @type {Lobby} */
const codenames = {
  name: "codenames",
  title: "Codenames",
  pitch: "One-word clues for two teams: friends, bots and models at one table.",
  template: "codenames://games/{game_id}",
  options: async () => () => [
    h("p.muted", null, "Next you take a seat and get a link for your friends. Bots fill the seats that stay empty."),
    timerField("the bot plays it"),
    checkbox("strict", ["Strict rules ", h("span.muted", null, "(guess once before passing; a clue of 0 allows any number of guesses)")]),
    h("details.more", null, h("summary", null, "Use your own words"),
      field(`${WordsMinItems} or more, a line each or with commas`, h("textarea", { name: "words", rows: 5 }))),
  ],
  async start(client, fields) {
    const { game_id } = await client.call("create_game", { strict_rules: fields.has("strict"), word_list: fields.text("words").trim() || undefined, turn_seconds: timerIn(fields) });
    return `codenames/${game_id}`;
  },
};

/** @type {Lobby} */
const chess = {
  name: "chess",
  title: "Chess",
  pitch: "Twelve opponents at ten levels, with a coach, reviews and puzzles.",
  template: "chess://game-sessions/{sessionId}",
  async options(client, redraw) {
    const [{ aiSystems }, { models, withheld }] = await Promise.all([client.read("chess://ai-systems"), listModels(client)]);
    return () => [
      studyLinks(),
      opponentPicker(aiSystems, [
        models.map((model) => tile(model, playerName(model), "A language model that this server can call.")),
        tile("open", "A friend or your agent", "The other side stays free for them to join."),
        tile("tournament", "Tournament", "One game against each opponent."),
      ], redraw),
      withheld && h("p.muted.small", null, withheld),
      helpField(),
      choice("You play", "color", [["white", "White"], ["black", "Black"]]),
      h("div.row.fields.opponents", null, nameField(), clockField(), timerField("the game is lost")),
      h("details.more", null, h("summary", null, "Start from a position or a game"), field("FEN or PGN", h("textarea", { name: "from", rows: 3 }))),
    ];
  },
  async start(client, fields) {
    /** @type {ChessOpponent | "tournament"} */
    const aiOpponent = fields.text("opponent");
    /** @type {{playerColor: import("gen/chessapi").Color, difficulty: number}} */
    const terms = { playerColor: fields.text("color"), difficulty: fields.number("difficulty") };
    const adaptive = fields.has("adaptive");
    if (adaptive && (timerIn(fields) || /^(open$|tournament$|model:)/.test(aiOpponent))) {
      throw new Error("Only a built-in opponent adapts, in a single game without a turn timer. Untick “Adapt to me”, or choose such a game.");
    }
    if (aiOpponent === "tournament") {
      const agentId = `Tournament of ${new Date().toLocaleDateString("en-GB", { dateStyle: "medium" })}`;
      if (timerIn(fields)) throw new Error("A tournament has no turn timer. Choose “No limit”.");
      if (fields.text("clock")) throw new Error("A tournament has no clock. Choose “None”.");
      if (fields.text("from")) throw new Error("A tournament starts from the usual position. Empty “FEN or PGN”.");
      const { tournamentId } = await client.call("create_tournament", { agentId, ...terms });
      new Place("chess", tournamentId).take({});
      return `chess/tournaments/${tournamentId}`;
    }
    const from = fields.text("from");
    const source = { ...(from && { [/^(\w+\/){7}/.test(from) ? "fen" : "pgn"]: from }), ...clockIn(fields) };
    const name = nameIn(fields);
    if (timerIn(fields) || aiOpponent.startsWith("model:")) {
      const seats = [{ player: "me", name }, { player: /^(open$|model:)/.test(aiOpponent) ? aiOpponent : `bot:${aiOpponent}:${terms.difficulty}` }];
      return setTable(client, "chess", terms.playerColor === "white" ? seats : seats.reverse(), fields, source);
    }
    const seated = await client.call("create_chess_game", { aiOpponent, name, adaptive, help: helpIn(fields, [aiOpponent]), ...terms, ...source });
    new Place("chess", seated.sessionId).take(seated);
    return `chess/${seated.sessionId}`;
  },
};

/** @type {Record<DominionOpponent, string>} */
const dominionOpponents = {
  default: "Bot: plans for the kingdom",
  easy: "Bot: easy, for a first game",
  classic: "Bot: money and a few actions",
  big_money: "Bot: Big Money",
  big_money_ultimate: "Bot: Big Money, tuned",
  smithy: "Bot: Smithy",
  militia: "Bot: Militia",
  witch: "Bot: Witch",
  gardens: "Bot: Gardens",
  open: "A friend or your agent",
};

/** @type {Lobby} */
const dominion = {
  name: "dominion",
  title: "Dominion",
  pitch: "Build a deck from the base game’s 32 kingdom cards.",
  template: "dominion://games/{gameId}",
  async options(client) {
    const [{ cards }, { models, withheld }] = await Promise.all([client.read("dominion://cards"), listModels(client)]);
    /** @type {[string, string][]} */
    const seatOptions = [["", "Nobody"], ...Object.entries(dominionOpponents)];
    for (const model of models) seatOptions.push([model, `Model: ${playerName(model)}`]);
    /** @param {CatalogCard} card */
    const pick = ({ name, cost, text }) => checkbox("card", [h("strong", null, name), ` costs ${cost}`, h("span.muted.small", null, text)], { value: name });
    return () => [
      h("div.row.fields.opponents", null, numbers(2, SeatMax).map(([seat]) => field(`Seat ${seat}`, select("opponent", seatOptions, seat === "2" ? "default" : "")))),
      withheld && h("p.muted.small", null, withheld),
      h("div.row.fields.opponents", null, nameField(), timerField("the bot plays it")),
      helpField(),
      choice("Cards", "edition", [["mixed", "Both editions"], ["1E", "First"], ["2E", "Second"]]),
      h("details.more", null, h("summary", null, `Choose up to ${GameSessionInputKingdomCardsMaxItems} kingdom cards`),
        h("div.columns", null, cards.filter((card) => card.kingdom).map(pick))),
    ];
  },
  async start(client, fields) {
    /** @type {DominionOpponent[]} */
    const opponents = fields.all("opponent");
    /** @type {import("gen/dominionapi").Options} */
    const options = { edition: fields.text("edition"), kingdomCards: fields.all("card") };
    const name = nameIn(fields);
    /** @param {string} opponent */
    const isBot = (opponent) => !/^(open$|model:)/.test(opponent);
    if (timerIn(fields) || !opponents.every(isBot)) {
      const others = opponents.map((opponent) => ({ player: isBot(opponent) ? `bot:${opponent}` : opponent }));
      return setTable(client, "dominion", [{ player: "me", name }, ...others], fields, { ...options });
    }
    const { gameId = "", ...seated } = await client.call("game_session", { command: "new", numPlayers: opponents.length + 1, opponents, name, ...options });
    new Place("dominion", gameId).take(seated);
    return `dominion/${gameId}`;
  },
};

/** @type {Lobby} */
const wod = {
  name: "wod",
  title: "World of Darkness",
  pitch: "Sheets, wounds, initiative and honest dice for a chronicle.",
  template: "wod://chronicles/{chronicle}",
  async list(client) {
    const { chronicles } = await client.call("wod_chronicles", { action: "list" });
    return chronicles.filter(({ unused }) => !unused).map(({ name, rules }) => ({ path: `wod/${encodeURIComponent(name)}`, title: name, detail: `${rules} rules`, state: "Chronicle", active: true }));
  },
  options: async () => () => [
    field("The chronicle’s name", h("input", { name: "name", required: true, maxlength: NameMaxLength, autocomplete: "off" })),
    choice("Rules", "rules", [["house", "House"], ["v20", "20th Anniversary"]]),
  ],
  async start(client, fields) {
    const { chronicles } = await client.call("wod_chronicles", { action: "create", name: fields.text("name"), rules: fields.text("rules") });
    return `wod/${encodeURIComponent(chronicles[0].name)}`;
  },
};

export const lobbies = [codenames, chess, dominion, wod];
