"""A game with one reward, for libraries that know of one agent."""

from collections.abc import Mapping, Sequence

from ..environment import Step, make


class Solo:
    def __init__(self, game: str, seats: Sequence[str], options: Mapping[str, object] | None) -> None:
        if list(seats).count("me") != 1:
            raise ValueError('One reward needs one seat that is "me", as in seats=["me", "bot"].')
        self.env = make(game, seats, options=options)
        self.seat = list(seats).index("me") + 1

    def score(self, step: Step) -> float:
        """Returns the seat's, which is 0 until the game is done: stopping early must not pay better than losing."""
        return step.scores[self.seat - 1] if step.done else 0.0
