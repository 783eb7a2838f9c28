// The tables that the home page lists: all that are unfinished, and as many
// finished ones as the person asks for.

import { Seats } from "../codenames/seats.js";
import { Place } from "../lib/place.js";
import { seatName } from "../lib/players.js";
import { listed, toldApart } from "../lib/words.js";

/** @import { ListedTable, Status } from "gen/tableapi" */
/** @import { Client } from "../lib/client.js" */
/** @import { Lobby } from "./lobbies.js" */

/**
 * A line of the list.
 * @typedef {object} Entry
 * @property {string} game
 * @property {string} path
 * @property {string} title
 * @property {string} detail
 * @property {string} state
 * @property {boolean} active
 * @property {string} [updated]
 * @property {boolean} [yourMove]
 * @property {string} [deletable] The table's id, if this person may delete it.
 */

export const PAGE = 10;

export class Tables {
  /** @type {Entry[] | undefined} Those that wait for this person come first. */
  unfinished;
  /** @type {Entry[]} */
  finished = [];
  moreFinished = false;
  /** How many calls the last load took. */
  calls = 0;
  #client;
  /** @type {Map<string, string>} Tournaments' names, by id. */
  #names = new Map();

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * @param {Lobby[]} lobbies
   * @param {string} game "" for all.
   * @param {number} finishedWanted
   */
  async load(lobbies, game, finishedWanted) {
    this.calls = 0;
    const chosen = lobbies.filter((lobby) => !game || lobby.name === game);
    const atTables = chosen.some((lobby) => !lobby.list);
    const own = await Promise.all(chosen.map(async (lobby) => (await lobby.list?.(this.#client))?.map((entry) => ({ ...entry, game: lobby.name })) ?? []));
    const open = atTables ? (await Promise.all([this.#read(game, "active"), this.#read(game, "waiting")])).flat() : [];
    const running = new Set(open.map(lineOf));
    /** @param {ListedTable[]} tables */
    const lines = (tables) => [...Map.groupBy(tables.filter((table) => !running.has(lineOf(table))), lineOf).values()];
    const over = lines(atTables ? await this.#read(game, "finished", (tables) => lines(tables).length > finishedWanted) : []);

    const unfinished = await Promise.all([...Map.groupBy(open, lineOf).values()].map((tables) => this.#entry(tables)));
    const finished = await Promise.all(over.slice(0, finishedWanted).map((tables) => this.#entry(tables)));
    this.unfinished = [...unfinished, ...own.flat().filter((entry) => entry.active)].sort(byUrgency);
    this.finished = [...finished, ...own.flat().filter((entry) => !entry.active)];
    this.moreFinished = over.length > finishedWanted;
  }

  /**
   * @param {string} game
   * @param {Status} status
   * @param {(tables: ListedTable[]) => boolean} [enough]
   */
  async #read(game, status, enough) {
    /** @type {ListedTable[]} */
    const tables = [];
    /** @type {string | undefined} */
    let cursor;
    do {
      /** @type {import("gen/tableapi").TableListOutput} */
      const page = await this.#client.call("table_list", { game: game || undefined, status, cursor });
      tables.push(...page.tables);
      cursor = page.next_cursor;
      this.calls++;
    } while (cursor && !enough?.(tables));
    return tables;
  }

  /**
   * @param {ListedTable[]} tables One table, or those of a tournament.
   * @returns {Promise<Entry>}
   */
  async #entry(tables) {
    const [{ game, group, status, updated }] = tables;
    if (!group) return tableEntry(tables[0]);
    if (!this.#names.has(group)) this.#names.set(group, (await this.#client.read("chess://tournaments/{tournamentId}", { tournamentId: group })).agentId);
    const active = status !== "finished";
    const yourMove = new Place(game, group).playing && tables.some(awaitsOwnSeat);
    return {
      game, path: `${game}/tournaments/${group}`, title: this.#names.get(group) ?? "", active, updated, yourMove,
      detail: active ? `Tournament, ${tables.length} to finish` : "Tournament",
      state: yourMove ? "Your move" : active ? "In play" : "Complete",
    };
  }
}

/**
 * A tournament's games share one line.
 * @param {ListedTable} table
 */
function lineOf(table) {
  return table.group ?? table.table_id;
}

/**
 * @param {Entry} a
 * @param {Entry} b
 */
function byUrgency(a, b) {
  return Number(b.yourMove ?? false) - Number(a.yourMove ?? false) || (b.updated ?? "").localeCompare(a.updated ?? "");
}

/** @param {ListedTable} table */
function awaitsOwnSeat({ due, seats }) {
  return due.some((seat) => seats[seat - 1].player === "me");
}

/**
 * @param {ListedTable} table
 * @returns {Entry}
 */
function tableEntry(table) {
  const { game, table_id: id, status, seats, updated } = table;
  const playing = game === "codenames" ? new Seats(id).all().length > 0 : new Place(game, id).playing;
  const taken = seats.filter((seat) => seat.player !== "open");
  const own = seats.filter((seat) => seat.player === "me");
  // A seat that nobody has named is "Player 1".
  const bySeat = toldApart(seats.map((seat) => (own.length === 1 && seat === own[0] && /^Player \d+$/.test(seat.name) ? (playing ? "You" : "Your agent") : seatName(seat))));
  const names = taken.map((seat) => bySeat[seat.seat - 1]);
  const yourMove = playing && awaitsOwnSeat(table);
  const winners = taken.flatMap((seat, i) => (seat.score === 1 ? [names[i]] : []));
  let [state, detail] = [playing ? "Their move" : "Watch", taken.length < seats.length ? "A seat is free" : ""];
  if (yourMove) state = "Your move";
  else if (status === "waiting") state = "Gathering";
  else if (status === "finished") [state, detail] = ["Over", winners.length ? `${listed(winners)} won` : seats.some((seat) => seat.score) ? "Drawn" : "No winner"];
  return {
    game, path: `${game}/${id}`, title: listed(names) || "An empty table", detail, state, updated, yourMove,
    active: status !== "finished",
    deletable: status === "finished" && table.host ? id : undefined,
  };
}
