"""Prints the CPU time of a step with its text, here and in TextArena, and of a plain call beside the official SDK's.

Both sides play random legal moves. Deals are counted, and choosing the moves is not.
It needs Linux, and TextArena needs Python 3.12.
"""

import argparse
import asyncio
import os
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import gametable
import textarena
from gametable import _host
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

CLUES = [
    *("ocean", "forest", "music", "winter", "travel", "garden", "kitchen", "planet", "history", "science"),
    *("weather", "animal", "metal", "sport", "money", "school", "castle", "doctor", "desert", "river"),
    *("market", "festival", "island", "mountain", "village", "factory", "library", "museum", "theatre", "holiday"),
]
# TextArena's chess ends after 100 plies, and a step costs more as a game goes on.
MAX_PLIES = 100


class Meter:
    """Adds up the steps and the CPU seconds of this process, and of a server."""

    def __init__(self, server: int = 0) -> None:
        self.steps = 0
        self.seconds = 0.0
        self._server = server
        self._server_began = self._server_seconds()

    def _server_seconds(self) -> float:
        threads = Path(f"/proc/{self._server}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def time(self, work: Callable[[], Any]) -> Any:
        began = time.process_time()
        result = work()
        self.seconds += time.process_time() - began
        return result

    def microseconds(self) -> float:
        return 1e6 * (self.seconds + self._server_seconds() - self._server_began) / self.steps


def reply(step: gametable.Step, turn: int) -> str:
    words = [move for move in step.legal_moves if move != "pass"]
    return random.choice(words) if words else f"{CLUES[turn // 2 % len(CLUES)]} 2"


def ours(game: str, size: int, games: int, seats: Sequence[str] = ()) -> float:
    gametable.make(game, seats).reset(0)  # loads what a game needs once
    batch = gametable.make_batch(game, size, seats=seats)
    meter = Meter(_host.current().process.child.pid)
    for first in range(0, games, size):
        steps = meter.time(partial(batch.reset, range(first, first + size)))
        for turn in range(MAX_PLIES):
            replies = [None if step.done else reply(step, turn) for step in steps]
            if not any(replies):
                break
            steps = meter.time(partial(batch.step, replies))
            meter.steps += size - replies.count(None)
    return meter.microseconds()


def their_chess_move(env: Any) -> str:
    return f"[{random.choice(list(env.state.game_state['board'].legal_moves)).uci()}]"


def their_codenames_move(env: Any) -> str:
    if env.state.current_player_id % 2 == 0:
        return f"[{random.choice(CLUES)} 2]"
    return f"[{random.choice([word for word in env.board if word not in env.state.game_state['guessed_words']])}]"


def theirs(name: str, players: int, move: Callable[[Any], str], games: int) -> float:
    meter = Meter()
    for seed in range(games):
        # Its Codenames downloads a corpus to choose words from. Any words cost the same to play with.
        with mock.patch("nltk.download"), mock.patch("textarena.envs.Codenames.env.CodenamesEnv._load_word_list"):
            env = textarena.make(name)
        inner = env
        while "env" in vars(inner):
            inner = inner.env
        inner.word_list = [f"word{number:03}" for number in range(400)]
        meter.time(partial(env.reset, num_players=players, seed=seed))
        done = False
        while not done:
            meter.time(env.get_observation)
            done, _ = meter.time(partial(env.step, move(inner)))
            meter.steps += 1
    return meter.microseconds()


async def sdk_call(calls: int) -> float:
    command = StdioServerParameters(command=gametable.find_command(), args=["--store", "memory", "--log-level", "warn"])
    async with stdio_client(command) as streams, ClientSession(*streams) as session:
        await session.initialize()
        await session.call_tool("create_game", {})
        await session.call_tool("table_list", {})
        began = time.process_time()
        for _ in range(calls):
            await session.call_tool("table_list", {})
        return 1e6 * (time.process_time() - began) / calls


def plain_call(calls: int) -> float:
    with gametable.start("--store", "memory") as server:
        server.codenames.create_game()
        began = time.process_time()
        for _ in range(calls):
            server.table.table_list()
        return 1e6 * (time.process_time() - began) / calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch", type=int, default=256)
    size = parser.parse_args().batch
    random.seed(1)
    print(f"Microseconds of CPU a step, on {os.cpu_count()} processors")
    rivals = {
        "chess": theirs("Chess-v0", 2, their_chess_move, 40),
        "codenames": theirs("Codenames-v0", 4, their_codenames_move, 1000),
    }
    with_bots = {
        "chess": ["me", "bot:Negamax:1"],
        "codenames": ["bot", "me", "bot", "bot"],
        "dominion": ["me", "bot:big_money"],
    }
    for game, seats in with_bots.items():
        batched = ours(game, size, size * (8 if game == "codenames" else 1))
        line = f"{game}: in batches {batched:.0f}, singly {ours(game, 1, 20):.0f}, with bots {ours(game, 32, 32, seats):.0f}"
        if game in rivals:
            line += f"; TextArena {rivals[game]:.0f}, ratio {batched / rivals[game]:.2f}"
        print(line, flush=True)
    print(f"a call, in the client alone: {plain_call(200):.0f}; with the official SDK {asyncio.run(sdk_call(200)):.0f}")


if __name__ == "__main__":
    main()
