// A whole game through the TypeScript package, which tsc checks first.
import assert from "node:assert/strict";
import { Gametable, Refusal, core, dominion } from "gametable";

const server = await Gametable.start(["--store", "memory"]);
const game = await server.dominion.gameSession({ command: "new", opponents: ["big_money"], seed: "1" });
const gameId = game.gameId;
assert.ok(gameId);

const refusal = await server.dominion.gameExecute({ gameId, move: "buy Province" }).catch((error: unknown) => error);
assert.ok(refusal instanceof dominion.IllegalMoveError && refusal instanceof Refusal);
assert.ok(refusal.data.validMoves?.includes("end_turn"));
// @ts-expect-error: a move is required
await assert.rejects(server.dominion.gameExecute({ gameId }), core.InvalidArgumentsError);

const first = await server.dominion.gameExecute({ gameId, move: "end_turn" }, { requestId: "once" });
let result = await server.dominion.gameExecute({ gameId, move: "end_turn" }, { requestId: "once" });
assert.equal(result.version, first.version);
while (!result.gameState?.gameOver) {
  result = await server.dominion.gameExecute({ gameId, move: "end_turn" });
}
assert.deepEqual(result.gameState.winners, [2]);

"night" satisfies dominion.Phase; // enums take the values of later releases
console.log(result.message);
await server.close();
