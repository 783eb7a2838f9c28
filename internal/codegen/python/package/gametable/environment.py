"""Games for training, with the arena's questions, its reader of replies and its limits."""

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypedDict

from . import _host, env
from ._connection import ServerError

Seed = int | str


class Message(TypedDict):
    role: str
    content: str


class Step(NamedTuple):
    """Where a game stands. Seats count from 1, so a seat's place in a list is seat - 1."""

    seat: int
    """The seat that is to reply, or 0 once the game is done."""
    messages: list[Message]
    """The whole question, as a chat model takes it. It holds only what the seat may know."""
    legal_moves: list[str]
    """Empty where they cannot be listed, as for a clue."""
    done: bool
    scores: list[float]
    """Once the game is done, by seat: 1 for a win, 0 for a loss and 0.5 for a draw."""
    measures: dict[str, list[float]]
    """The game's own running totals, each by seat."""
    refused: str
    """Why the last reply was not played, or empty. The third in a row forfeits."""
    end_reason: str
    """Once the game is done: rules, limit, forfeit or resignation."""


def _steps(result: env.Steps) -> list[Step]:
    systems, names = result["systems"], result["measure_names"]
    return [
        Step(
            step["seat"],
            [{"role": "system", "content": systems[step["system"]]}, {"role": "user", "content": step["prompt"]}]
            if step["seat"]
            else [],
            step["legal_moves"],
            not step["seat"],
            step.get("scores", []),
            dict(zip(names, step["measures"], strict=True)),
            step.get("refused", ""),
            step.get("end_reason", ""),
        )
        for step in result["steps"]
    ]


@dataclass(frozen=True)
class _Settings:
    game: str
    size: int
    seats: list[str]
    options: Mapping[str, object]
    hide_legal_moves: bool


class _Games:
    """Games at the host, which are closed when nothing refers to them."""

    def __init__(self) -> None:
        self.host = _host.current()
        self.ids: list[int] = []
        self.steps: list[Step] = []
        self.close = weakref.finalize(self, self.host.abandoned.extend, self.ids)

    def open(self, parts: Iterable[slice], call: Callable[[env.Tools, slice], env.Steps]) -> Self:
        for part in parts:
            result = call(self.host.tools, part)
            self.ids += [step["id"] for step in result["steps"]]
            self.steps += _steps(result)
        return self


class Batch:
    """Games that are stepped together. A pickle holds them as they stand, secrets included."""

    def __init__(self, settings: _Settings, games: _Games | None = None) -> None:
        self._settings = settings
        self._games = games

    def __len__(self) -> int:
        return self._settings.size

    @property
    def steps(self) -> list[Step]:
        """Where the games stand."""
        return list(self._playing().steps)

    def _playing(self) -> _Games:
        if self._games is None:
            raise ValueError("There is no game yet: call reset first.")
        if not self._games.host.process.is_open:
            raise ServerError("These games were interrupted, or belong to another process. Call reset, or pickle them.")
        return self._games

    def _check_size(self, what: str, given: Sequence[object]) -> None:
        if isinstance(given, str) or len(given) != len(self):
            raise ValueError(f"The batch has {len(self)} games, so give a list of {len(self)} {what}.")

    def reset(self, seeds: Iterable[Seed | None] | None = None) -> list[Step]:
        """Deals every game anew. A seed repeats the deal and the bots' play; None is unpredictable."""
        written = [""] * len(self) if seeds is None else ["" if seed is None else str(seed) for seed in seeds]
        self._check_size("seeds", written)
        self.close()
        chosen = self._settings
        self._games = _Games().open(
            _host.parts(len(self)),
            lambda tools, part: tools.env_reset(
                game=chosen.game,
                seats=chosen.seats,
                options=chosen.options,
                hide_legal_moves=chosen.hide_legal_moves,
                seeds=written[part],
            ),
        )
        return self.steps

    def step(self, replies: Sequence[str | None], finish_reasons: Sequence[str | None] | None = None) -> list[Step]:
        """Plays a bare move or a model's whole reply in each game, and then the bots' moves.

        None leaves a game as it is, and is what a game that is done takes. A finish reason
        such as "length" has a reply refused as cut off, as in the arena.
        """
        games = self._playing()
        self._check_size("replies", replies)
        if finish_reasons is not None:
            self._check_size("finish reasons", finish_reasons)
        places = [place for place, reply in enumerate(replies) if reply is not None]
        texts = [reply for reply in replies if reply is not None]
        for place, text in zip(places, texts, strict=True):  # A large batch takes several calls, so check first.
            if games.steps[place].done:
                raise ValueError(f"Game {place} is done. Call reset or, in a batch, give None for it.")
            if not isinstance(text, str):
                raise TypeError(f"The reply for game {place} is a {type(text).__name__}. Give its text.")
            if len(text) > _host.MAX_CHARACTERS:
                raise ValueError(f"The reply for game {place} is longer than {_host.MAX_CHARACTERS} characters.")
        for part in _host.parts(len(texts), texts):
            arguments: env.EnvStepInput = {"ids": [games.ids[place] for place in places[part]], "replies": texts[part]}
            if finish_reasons is not None:
                arguments["finish_reasons"] = [finish_reasons[place] or "" for place in places[part]]
            for place, step in zip(places[part], _steps(games.host.tools.env_step(**arguments)), strict=True):
                games.steps[place] = step
        return list(games.steps)

    def fork(self) -> "Batch":
        """Returns a copy that goes its own way. It has the same hidden cards, and the same luck for the same moves."""
        ids = self._playing().ids
        copies = _Games().open(_host.parts(len(ids)), lambda tools, part: tools.env_fork(ids=ids[part]))
        return Batch(self._settings, copies)

    def close(self) -> None:
        """Gives up the games, as dropping the batch does."""
        if self._games is not None:
            self._games.close()
            self._games = None

    def __getstate__(self) -> tuple[_Settings, list[str]]:
        if self._games is None:
            return self._settings, []
        games = self._playing()
        saves = (games.host.tools.env_save(ids=games.ids[part]) for part in _host.parts(len(self)))
        return self._settings, [snapshot for saved in saves for snapshot in saved["snapshots"]]

    def __setstate__(self, state: tuple[_Settings, list[str]]) -> None:
        self._settings, snapshots = state
        self._games = None
        if snapshots:
            parts = _host.parts(len(snapshots), snapshots)
            self._games = _Games().open(parts, lambda tools, part: tools.env_load(snapshots=snapshots[part]))


class Env:
    """One game: a batch of one, without the lists."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    @property
    def current(self) -> Step:
        """Where the game stands."""
        return self._batch.steps[0]

    def reset(self, seed: Seed | None = None) -> Step:
        return self._batch.reset([seed])[0]

    def step(self, reply: str, finish_reason: str | None = None) -> Step:
        # Providers give None for a reply without text, which the arena refuses as empty.
        return self._batch.step([reply or ""], [finish_reason] if finish_reason else None)[0]

    def fork(self) -> "Env":
        return Env(self._batch.fork())

    def close(self) -> None:
        self._batch.close()


def make_batch(
    game: str,
    size: int,
    *,
    seats: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    hide_legal_moves: bool = False,
) -> Batch:
    """Returns size games. A seat is me, random, bot or bot:NAME, and by default all are me. Options are a table's."""
    if size < 1:
        raise ValueError(f"A batch has at least one game, not {size}.")
    if isinstance(seats, str):
        raise TypeError('Give seats as a list, such as ["me", "bot"].')
    return Batch(_Settings(game, size, list(seats), dict(options or {}), hide_legal_moves))


def make(
    game: str, seats: Sequence[str] = (), *, options: Mapping[str, object] | None = None, hide_legal_moves: bool = False
) -> Env:
    """Returns one game, with the settings of make_batch."""
    return Env(make_batch(game, 1, seats=seats, options=options, hide_legal_moves=hide_legal_moves))
