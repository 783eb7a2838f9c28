import json
import pickle
import re
import subprocess

import gametable
import pytest
import record_examples
from gametable import chess, core


@pytest.fixture
def url():
    command = [gametable.find_command(), "serve", "--http", "127.0.0.1:0", "--stdio", "--store", "memory"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        yield next(found[1] for line in server.stderr if (found := re.search(r"msg=listening .*mcp=(\S+)", line)))
        server.terminate()


def test_a_call_over_http_is_safe_to_repeat(url):
    with gametable.connect(url) as server:
        first = server.codenames.create_game(request_id="once")
        assert server.codenames.create_game(request_id="once")["game_id"] == first["game_id"]
        assert server.codenames.create_game()["game_id"] != first["game_id"]


def test_a_session_that_has_ended_is_begun_anew(url):
    server = gametable.connect(url)
    server.close()
    assert server.table.table_list()["tables"] == []


def test_a_wrong_credential_is_named(url):
    with pytest.raises(gametable.ServerError, match="HTTP 401"):
        gametable.connect(url, "wrong")


def test_refusals_have_their_games_classes_and_survive_a_pickle():
    with gametable.start("--store", "memory") as server:
        with pytest.raises(chess.InvalidFENError):
            server.chess.create_chess_game(aiOpponent="Negamax", playerColor="white", fen="nonsense")
        with pytest.raises(core.InvalidArgumentsError) as refused:
            server.chess.create_chess_game(aiOpponent="Negamax", playerColor="white", difficulty=99)
    copy = pickle.loads(pickle.dumps(refused.value))
    assert (type(copy), str(copy), copy.data["field"]) == (core.InvalidArgumentsError, str(refused.value), "difficulty")


def test_initialize_has_the_bundles_digest():
    with gametable.start("--store", "memory") as server:
        index = server.request("resources/read", {"uri": "gametable://schemas"})["contents"][0]["text"]
        assert server.digest == json.loads(index)["digest"]


def test_a_server_that_does_not_start_says_so():
    with pytest.raises(gametable.ServerError, match="standard error"):
        gametable.start("--games", "go")


def test_every_tool_has_a_method_that_works(tmp_path):
    record_examples.record(tmp_path)
    assert sum(len(file.read_text().splitlines()) for file in tmp_path.glob("*/examples.jsonl")) > 100
