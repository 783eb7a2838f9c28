import gc
import multiprocessing
import pickle
import random

import gametable
import pytest
from gametable import env as tools

SEATS = {"chess": ["me", "random"], "codenames": ["bot", "me", "bot", "bot"], "dominion": ["me", "bot:big_money"]}


def play_out(env):
    chance, steps = random.Random(1), [env.current]
    while not steps[-1].done:
        steps.append(env.step(chance.choice(steps[-1].legal_moves)))
    return steps


@pytest.mark.parametrize("game", SEATS)
def test_a_fork_and_a_pickle_go_on_as_the_game_would(game):
    env = gametable.make(game, SEATS[game])
    env.step(env.reset(seed=3).legal_moves[-1])
    assert env.step("no such move").refused
    copies = [env.fork(), pickle.loads(pickle.dumps(env))]
    played = play_out(env)
    assert len(played) > 1
    for copy in copies:
        assert play_out(copy) == played


def test_a_batch_is_its_games_one_by_one():
    batch = gametable.make_batch("codenames", 300, seats=["random", "me", "random", "me"])
    steps = batch.reset(seeds=range(300))
    while not all(step.done for step in steps):
        steps = batch.step([None if step.done else step.legal_moves[0] for step in steps])
    env = gametable.make("codenames", ["random", "me", "random", "me"])
    step = env.reset(seed=299)
    while not step.done:
        step = env.step(step.legal_moves[0])
    assert step == steps[299]


def test_whatever_a_model_writes_costs_only_its_own_game():
    batch = gametable.make_batch("chess", 40)
    batch.reset()
    thoughtful = "<think>" + "\U0001f914" * 100_000 + '</think>{"move": "e4"}'
    steps = batch.step(["\x00\x1b\ud800", "", "e4", *[thoughtful] * 37], [None, None, "length", *[None] * 37])
    assert [bool(step.refused) for step in steps] == [True] * 3 + [False] * 37


def test_the_third_refusal_forfeits():
    env = gametable.make("chess")
    env.reset()
    steps = [env.step("e5") for _ in range(3)]
    assert [step.done for step in steps] == [False, False, True]
    assert (steps[-1].scores, steps[-1].end_reason) == ([0, 1], "forfeit")
    with pytest.raises(ValueError, match="done"):
        env.step("e4")


def test_mistakes_are_named_and_change_nothing():
    with pytest.raises(tools.InvalidSetupError, match="me, random, bot"):
        gametable.make("chess", ["me", "open"]).reset()
    batch = gametable.make_batch("chess", 2)
    with pytest.raises(ValueError, match="reset"):
        batch.step(["e4", "e4"])
    before = batch.reset()
    for replies in (["e4"], "e4", ["e4", ["e4"]]):
        with pytest.raises((ValueError, TypeError)):
            batch.step(replies)
    assert batch.fork().steps == before


def test_dropped_games_make_room():
    batch = gametable.make_batch("chess", 4000)
    batch.reset()
    kept = batch.fork()
    with pytest.raises(tools.TooManyGamesError):
        batch.fork()
    del kept
    gc.collect()
    assert len(batch.fork().steps) == 4000


def test_a_forked_process_has_its_own_server():
    env = gametable.make("chess", SEATS["chess"])
    env.reset(seed=1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(play_out, [env]) == play_out(env)


def test_a_seat_that_resigns_earns_nothing_by_its_stand_in():
    env = gametable.make("dominion", ["me", "random", "random"])
    before = env.reset(seed=1)
    after = env.step("resign")
    assert after.done
    assert after.measures["points"][0] == before.measures["points"][0] == 3
