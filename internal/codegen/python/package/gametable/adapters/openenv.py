"""A game as an OpenEnv environment, and as its server."""

import uuid
from collections.abc import Mapping, Sequence
from functools import partial

from fastapi import FastAPI
from openenv.core.env_server.http_server import create_fastapi_app
from openenv.core.env_server.interfaces import Environment
from openenv.core.env_server.types import Action, Observation, State

from ..environment import Step
from ._solo import Solo


class GameAction(Action):
    reply: str


class GameObservation(Observation):
    messages: list[dict[str, str]]
    legal_moves: list[str]
    measures: dict[str, float]
    """The agent's own."""
    refused: str


class GameEnvironment(Environment[GameAction, GameObservation, State]):
    """The agent plays one seat. The reward is its score, at the last step."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, game: str, seats: Sequence[str], *, options: Mapping[str, object] | None = None) -> None:
        super().__init__()
        self._solo = Solo(game, seats, options)
        self._state = State()

    def reset(self, seed: int | None = None, episode_id: str | None = None, **_: object) -> GameObservation:
        self._state = State(episode_id=episode_id or str(uuid.uuid4()))
        return self._observe(self._solo.env.reset(seed))

    def step(self, action: GameAction, timeout_s: float | None = None, **_: object) -> GameObservation:
        step = self._solo.env.step(action.reply)
        self._state.step_count += 1
        return self._observe(step)

    @property
    def state(self) -> State:
        return self._state

    def close(self) -> None:
        self._solo.env.close()

    def _observe(self, step: Step) -> GameObservation:
        return GameObservation(
            messages=[{"role": message["role"], "content": message["content"]} for message in step.messages],
            legal_moves=step.legal_moves,
            measures={name: by_seat[self._solo.seat - 1] for name, by_seat in step.measures.items()},
            refused=step.refused,
            done=step.done,
            reward=self._solo.score(step),
        )


def create_app(
    game: str, seats: Sequence[str], *, options: Mapping[str, object] | None = None, sessions: int = 64
) -> FastAPI:
    """Returns the server, for uvicorn to run."""
    factory = partial(GameEnvironment, game, seats, options=options)
    factory().reset()  # A mistake in the settings shows now, and not at the first client.
    return create_fastapi_app(factory, GameAction, GameObservation, max_concurrent_envs=sessions)
