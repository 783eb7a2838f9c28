// Screens are descriptions, so most of what they show and do can be tried without a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

Object.assign(globalThis, {
  addEventListener() {},
  window: {},
  location: { hash: "", href: "http://127.0.0.1/" },
  history: { replaceState() {} },
  matchMedia: () => ({ matches: false }),
});
const assets = new URL("../../internal/ui/web/assets/", import.meta.url);
const load = async (...paths) => Object.assign({}, ...await Promise.all(paths.map((path) => import(new URL(`${path}.js`, assets)))));
const { Stage, Place, clearMessages, sleep, routeOf, lobbies, claimScreen, Fields } =
  await load("lib/stage", "lib/place", "lib/messages", "lib/rpc", "lib/widgets", "page/routes", "page/lobbies", "page/claim");
const chess = await load("chess/match", "chess/screen", "chess/explorer", "chess/puzzles", "chess/profile");
const codenames = await load("codenames/table", "codenames/seats", "codenames/screen");
const dominion = await load("dominion/match", "dominion/screen");

const textOf = (view) => (Array.isArray(view) ? view.map(textOf).join("") : typeof view === "string" ? view : view?.children ? textOf(view.children) : "");
const elements = (view) => (Array.isArray(view) ? view.flatMap(elements) : view?.tag ? [view, ...elements(view.children)] : []);
const refusal = (name) => Object.assign(new Error(name), { refused: name });
const settled = () => sleep(120);

let tables = 0;
beforeEach(() => {
  clearMessages();
  tables++;
});

/** Opens a screen at a server that answers each tool with a value, or with what a function returns. */
async function visit(answers, open) {
  const calls = [];
  let changed;
  const request = async (_method, { name, uri, arguments: input }) => {
    if (uri) return { contents: [{ text: JSON.stringify(answers[uri] ?? { models: [] }) }] };
    calls.push({ ...input, name });
    try {
      return { structuredContent: structuredClone(typeof answers[name] === "function" ? answers[name](input) : answers[name] ?? {}) };
    } catch (error) {
      return { isError: true, _meta: { "gametable/error": { name: error.refused } } };
    }
  };
  const downloads = [];
  const stage = new Stage({ channel: { request, follow: (_uri, refresh) => (changed = refresh)() }, draw() {}, download: async (_name, _type, text) => downloads.push(text) });
  const screen = await open(stage);
  await settled();
  const all = (wanted) => elements(stage.view(screen)).filter(wanted);
  return {
    stage, calls, downloads, all,
    text: () => textOf(stage.view(screen)),
    messages: () => all(({ props }) => props.class?.startsWith("message ")).map(textOf),
    changed: () => changed(),
    async click(label) {
      const [button] = all((view) => view.tag === "button" && textOf(view).includes(label));
      assert.ok(button, `no button says ${label}`);
      button.props.on.click({ target: { closest() {} }, currentTarget: { querySelector: () => ({ checkVisibility: () => true }) } });
      await settled();
    },
  };
}

function seated(game) {
  const place = new Place(game, `t${tables}`);
  place.take({ playerToken: "mine" });
  return place;
}

const tableOf = (more) => ({
  table_id: `t${tables}`, version: 1, status: "active", due: [2], seat: 1,
  seats: [{ seat: 1, name: "Ada", player: "me" }, { seat: 2, name: "Ben", player: "other" }], ...more,
});

const FEN = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
const chessGame = (moves, more) => ({
  version: 1, gameStatus: "active", aiOpponent: "open", playerColor: "white", currentTurn: "black", gameState: FEN, evaluation: 0,
  moveHistory: moves, positions: [FEN, ...moves.map(() => FEN)], pgn: "annotated", ...more,
});
const atChess = (answers) => visit({ table_view: tableOf(), ...answers }, (stage) => chess.chessScreen(new chess.Match(stage, seated("chess"))));
const side = { blunders: 0, mistakes: 0, inaccuracies: 0, averageLoss: 0 };
const review = { version: 1, mistakes: [], evaluations: [0], white: side, black: side };

test("a loaded game shows its own notes and ending, and is offered as it was", async () => {
  const notes = [{ ply: 1, kind: "comment", text: "Greedy. [%clk 0:05:00]" }, { ply: 1, kind: "variation", text: "1. d4" }];
  const page = await atChess({ get_board_state: chessGame(["e4"], { recorded: true, gameStatus: "won", result: "1-0", notes, loadedPgn: "mine" }), review_chess_game: review });
  assert.match(page.text(), /Black1-0(?! by).*From the fileGreedy\.Or: 1\. d4/);
  await page.click("As it was loaded");
  assert.deepEqual(page.downloads, ["mine"]);
});

test("a review shows the clocks that run", async () => {
  const page = await atChess({ get_board_state: chessGame(["e4"], { clock: { white: 90, black: 60 } }), review_chess_game: review });
  await page.click("Review");
  assert.match(page.text(), /White 1:30Black 1:00.*Back to the game/);
});

test("a take-back ends a look at the move that has gone", async () => {
  let game = chessGame(["e4", "e5", "Nf3"]);
  const page = await atChess({ get_board_state: () => game });
  await page.click("e5");
  game = chessGame(["e4"], { version: 2 });
  await page.changed();
  assert.doesNotMatch(page.text(), /Looking back|undefined/);
  assert.match(page.text(), /1 of 1/);
});

test("an offer and its answer are told once", async () => {
  let game = chessGame(["e4"], { history: [] });
  const make_chess_move = () => {
    game = chessGame(["e4"], { version: 2, history: ["Ada offers a draw.", "Bot declines."] });
    return { notice: "You offer a draw. Bot declines." };
  };
  const page = await atChess({ get_board_state: () => game, make_chess_move });
  await page.click("Offer a draw");
  assert.deepEqual(page.messages(), ["Ada offers a draw. Bot declines."]);
  clearMessages();
  game = chessGame(["e4"], { version: 3, history: [...game.history, "Ben offers a draw."], offer: { kind: "draw", by: "black" } });
  await page.changed();
  assert.deepEqual(page.messages(), []);
  assert.match(page.text(), /Black asks for a draw/);
});

test("help is offered only where it is on, and then says so", async () => {
  assert.doesNotMatch((await atChess({ get_board_state: chessGame(["e4"], { unaided: true }) })).text(), /Hint|Review|0\.0|Help is on/);
  assert.match((await atChess({ get_board_state: chessGame(["e4"]), table_view: tableOf({ help: true }) })).text(), /Help is on.*Hint/);
});

test("the forms ask for help at a table with an open seat", async () => {
  for (const [game, opponent, tool, help] of [["chess", "open", "create_chess_game", true], ["chess", "Negamax", "create_chess_game", false], ["dominion", "open", "table_create", true]]) {
    const data = new FormData();
    for (const [name, value] of Object.entries({ opponent, help: "on" })) data.set(name, value);
    const { stage, calls } = await visit({ table_create: tableOf() }, () => () => null);
    await lobbies.find(({ name }) => name === game).start(stage.client, new Fields(data));
    assert.deepEqual([calls[0].name, calls[0].help], [tool, help]);
  }
});

test("a tournament does not drop a position unsaid", async () => {
  const fields = new Fields(new Map([["opponent", "tournament"], ["from", FEN]]));
  await assert.rejects(lobbies.find(({ name }) => name === "chess").start({}, fields), /usual position/);
});

test("a player hands an absent seat to a bot, but not too soon", async () => {
  const waited = (ms) => atChess({ get_board_state: chessGame(["e4"]), table_view: tableOf({ hand_over_at: new Date(Date.now() - ms).toISOString() }) });
  assert.doesNotMatch((await waited(-60000)).text(), /Hand the seat/);
  const page = await waited(1);
  await page.click("Hand it over");
  assert.partialDeepStrictEqual(page.calls.find(({ command }) => command === "replace"), { seat: 2, player: "bot", token: "mine", expected_version: 1 });
});

test("a rematch says who is still to come", async () => {
  const table_view = tableOf({ status: "waiting", due: [] });
  table_view.seats[1].expected = true;
  assert.match((await atChess({ get_board_state: chessGame([]), table_view })).text(), /Here: Ada\. Still to come: Ben\./);
});

test("a deleted rematch leads to a new table", async () => {
  const table_manage = () => { throw refusal("NOT_ALLOWED"); };
  const page = await atChess({ get_board_state: chessGame(["e4"], { gameStatus: "abandoned" }), table_view: tableOf({ status: "finished", rematch: "gone" }), table_manage });
  await page.click("Go to the rematch");
  assert.equal(location.hash, "");
  assert.match(page.text(), /no longer there.*Set a new table/);
});

test("a seat link follows a finished game to its rematch", async () => {
  let led;
  await visit({ table_view: tableOf({ status: "finished", rematch: "next" }) }, (stage) => claimScreen(stage, "old", () => {}, (id) => (led = id)));
  assert.equal(led, "next");
});

test("the explorer goes on without a collection that was deleted", async () => {
  const chess_explore = ({ source }) => {
    if (source) throw refusal("RESOURCE_NOT_FOUND");
    return { moveHistory: [], games: 0, sources: [], moves: [], gameState: FEN, uciMoves: [] };
  };
  const page = await visit({ chess_explore }, (stage) => chess.explorerScreen(stage, new URLSearchParams("source=club")));
  assert.match(page.text(), /Make a move.*“club” is no longer there/);
});

test("skipping a puzzle says what it costs", async () => {
  for (const [moves, label] of [[["e4"], /Skip to another/], [["e4", "e5", "d4"], /count it as a miss/]]) {
    const chess_puzzle = { status: "solving", atStake: true, gameState: FEN, uciMoves: [], moveHistory: moves, uciHistory: moves.map(() => "e2e4") };
    assert.match((await visit({ chess_puzzle }, (stage) => chess.puzzleScreen(stage, null))).text(), label);
  }
});

test("the profile says what its counts leave out", async () => {
  const chess_profile = { games: 1, averageLoss: 0, weaknesses: [], puzzleThemes: [], openings: [], phases: [{ phase: "opening" }], motifs: [{ theme: "fork" }] };
  assert.match((await visit({ chess_profile }, chess.profileScreen)).text(), /six pawns ahead.*counts once/);
});

const ada = { player_id: "p1", name: "Ada", team: "red", role: "spymaster", player_type: "USER" };
const codenamesGame = (more) => ({
  version: 1, status: "in_progress", you: ada, players: [ada], your_player_ids: [], history: [], board: [{ word: "DIŞ", color: "red" }],
  turn: { number: 1, team: "red", phase: "clue", player_ids: ["p1"] }, ...more,
});
function atCodenames(answers, tokens = ["mine"]) {
  const seats = new codenames.Seats(`t${tables}`);
  for (const token of tokens) seats.take(token);
  return visit({ table_view: tableOf(), codenames_screen: codenamesGame(), ...answers }, (stage) => codenames.codenamesScreen(new codenames.Table(stage, `t${tables}`, seats)));
}

test("a clue is sent as it was typed, and no style changes a word's case", async (t) => {
  const page = await atCodenames({});
  t.mock.method(globalThis, "FormData", function () { return new Map([["word", "şiir"], ["number", "2"]]); });
  const pressed = { type: "submit", form: { reportValidity: () => true } };
  page.all(({ tag }) => tag === "form")[0].props.on.click({ target: { closest: () => pressed }, preventDefault() {} });
  await page.click("Confirm");
  assert.equal(page.calls.find(({ name }) => name === "give_clue").word, "şiir");
  assert.doesNotMatch(readFileSync(new URL("codenames/style.css", assets), "utf8"), /text-transform/);
});

const byToken = (more) => ({ player_token }) => codenamesGame({ you: { ...ada, player_id: player_token === "mine" ? "p1" : "p2" }, ...more });

test("on a shared device a spymaster's hint is hidden with the key", async () => {
  const codenames_hint = { advice: "", clues: [{ word: "OUT", number: 1, reason: "For DIŞ." }] };
  const page = await atCodenames({ codenames_screen: byToken(), codenames_hint }, ["other", "mine"]);
  await page.click("Hint");
  assert.doesNotMatch(page.text(), /For DIŞ/);
  await page.click("Show the key");
  await page.click("Hint");
  assert.match(page.text(), /For DIŞ/);
  await page.click("Hide the key");
  assert.doesNotMatch(page.text(), /For DIŞ/);
});

test("a hint no longer offers a card that a partner has revealed", async () => {
  const game = codenamesGame({ you: { ...ada, role: "operative" }, turn: { number: 1, team: "red", phase: "guess", player_ids: ["p1"] } });
  const page = await atCodenames({ codenames_screen: game, codenames_hint: { advice: "", guesses: [{ word: "DIŞ", reason: "It fits." }] } });
  await page.click("Hint");
  assert.match(page.text(), /It fits/);
  game.board[0].revealed = true;
  await page.changed();
  assert.doesNotMatch(page.text(), /It fits/);
});

test("a shared device comes to a rematch with each of its seats, and cannot deal it", async () => {
  const table_view = tableOf({ status: "waiting", due: [] });
  table_view.seats[1].expected = true;
  const page = await atCodenames({ table_view, codenames_screen: byToken({ status: "waiting_for_players", created_by_you: true }) }, ["other", "mine"]);
  assert.deepEqual(page.calls.flatMap((call) => call.player_token ?? []).toSorted(), ["mine", "other"]);
  assert.match(page.text(), /Still to come: Ben/);
  assert.doesNotMatch(page.text(), /and deal/);
});

test("a rematch can have new partners", async () => {
  const page = await atCodenames({ table_view: tableOf({ status: "finished" }), codenames_screen: codenamesGame({ turn: undefined }), table_manage: { table_id: "next" } });
  await page.click("new partners");
  assert.partialDeepStrictEqual(page.calls.at(-1), { command: "rematch", mix: true, token: "mine" });
  assert.equal(location.hash, "#/codenames/next");
});

test("the roster tells a model from a bot, and the history keeps a replaced player's name", async () => {
  const players = ["Gemma", "Cog"].map((name) => ({ ...ada, name, player_id: name, bot: true }));
  const seats = [{ seat: 1, name: "Gemma", player: "model:gemma" }, { seat: 2, name: "Cog", player: "bot" }];
  const history = [{ type: "hint", player_id: "Cog", player_name: "Cy" }];
  const page = await atCodenames({ table_view: tableOf({ seats }), codenames_screen: codenamesGame({ players, history }) });
  assert.match(page.text(), /Gemmamodel.*Cogbot.*Cy took a hint/);
});

test("a guest who adds a player by an invite that has changed is back in their own seat", () => {
  const seats = new codenames.Seats("shared", true);
  seats.take("mine", "p1");
  seats.choose("");
  const route = () => routeOf("#/codenames/shared?invite=old", () => {}).guest;
  assert.equal(route().credential, "old");
  assert.ok(route().fallBack());
  assert.equal(route().credential, "mine");
});

const cards = [{ name: "Copper", types: ["Treasure"], cost: 0, text: "+1 coin." }, { name: "Smithy", types: ["Action"], cost: 4, text: "Draw three." }];
const option = (command, name) => ({ command, cardNames: name && [name] });
const atDominion = (gameState, turnOptions) => visit({
  table_view: tableOf(), game_observe: { version: 1, validMoves: ["end_turn"], turnOptions, gameState: { cards, yourSeat: 1, currentSeat: 1, players: [{ seat: 1 }], ...gameState } },
}, (stage) => dominion.dominionScreen(new dominion.Match(stage, seated("dominion"))));

test("no single click gives up an Action card", async () => {
  const money = [option("play_treasure all"), option("play_treasure Copper", "Copper"), option("buy Copper", "Copper")];
  for (const label of ["Play all treasures with", "Play treasures", "BuyCopper"]) {
    const moves = (page) => page.calls.filter(({ name }) => name === "game_execute").length;
    const asked = await atDominion({ hand: ["Copper", "Smithy"] }, [option("play_action Smithy", "Smithy"), ...money]);
    await asked.click(label);
    assert.equal(moves(asked), 0);
    assert.match(asked.text(), /no Action card in this turn/);
    const direct = await atDominion({ hand: ["Copper"] }, money);
    await direct.click(label);
    assert.equal(moves(direct), 1);
  }
});

test("Dominion tells two bots apart, and calls a named player by name alone", async () => {
  const players = [{ seat: 1 }, { seat: 2, name: "Ben" }, { seat: 3, bot: "default" }, { seat: 4, bot: "default" }];
  const text = (await atDominion({ gameOver: true, winners: [4], players })).text();
  assert.match(text, /Bot \(seat 4\) wins/);
  assert.doesNotMatch(text, /Seat 2/);
});

test("Dominion's set-up shows the cards' texts", async () => {
  const lobby = lobbies.find(({ name }) => name === "dominion");
  const page = await visit({ "dominion://cards": { cards: [{ ...cards[1], kingdom: true }] } }, (stage) => lobby.options(stage.client));
  assert.match(page.text(), /Smithy costs 4Draw three\./);
});
