"""What a new user tries first: a whole game through the typed client, and one through the environment."""

import random
import subprocess
from typing import cast

import gametable
from gametable import chess, table

with gametable.start("--store", "memory") as server:
    created = server.table.table_create(game="chess", seats=[{"player": "me"}, {"player": "bot:Negamax:1"}], seed="1")
    table_id, token = created["table_id"], created["seats"][0]["token"]
    try:
        server.table.table_move(table_id=table_id, token=token, move="e5")
        raise AssertionError("e5 was played")
    except table.IllegalMoveError as refusal:
        assert "e4" in refusal.data["legal_moves"]
    seen = server.table.table_view(table_id=table_id, token=token, state=True)
    assert cast(chess.SeatView, seen["state"])["yourColor"] == "white"
    while seen["status"] != "finished":
        seen = server.table.table_move(table_id=table_id, token=token, move=seen["legal_moves"][0])
    print(seen["result"])

env = gametable.make("codenames", seats=["bot", "me", "bot", "bot"])
step = env.reset(seed=1)
while not step.done:
    step = env.step(random.choice(step.legal_moves))
assert step.end_reason == "rules" and sorted(step.scores) == [0, 0, 1, 1]
print(step.scores, step.measures)

subprocess.run([gametable.find_command(), "version"], check=True)
