"""A game for the environment_factory of TRL's GRPOTrainer."""

from collections.abc import Callable, Mapping, Sequence

from ..environment import Seed, Step
from ._solo import Solo


class GameEnvironment:
    """The model plays one seat by calling move. TRL makes a tool of every other public method, so there are none.

    Reward is given the last step, done or not, and the model's seat. Without it the reward
    is the seat's score, and 0 for a game that was left unfinished.
    """

    def __init__(
        self,
        game: str,
        seats: Sequence[str],
        *,
        options: Mapping[str, object] | None = None,
        reward: Callable[[Step, int], float] | None = None,
    ) -> None:
        self._solo = Solo(game, seats, options)
        self._reward = reward
        self._system = ""

    def reset(self, seed: Seed | None = None, **_columns: object) -> str:
        """Takes a row of the data set. With a seed in it, all rollouts of a group get the same deal."""
        self._system = ""
        return self._tell(self._solo.env.reset(seed)) + "\n\nSend each reply as the argument of the move tool."

    def move(self, reply: str) -> str:
        """Make your move, and get the next question or the result.

        Args:
            reply: Your reply to the latest question.
        """
        env = self._solo.env
        return self._tell(env.current if env.current.done else env.step(str(reply)))

    def get_reward(self) -> float:
        step = self._solo.env.current
        return self._reward(step, self._solo.seat) if self._reward else self._solo.score(step)

    def _tell(self, step: Step) -> str:
        """A rollout is one conversation, so it is told the system message only when that changes."""
        if step.done:
            return f"The game is over. Your score is {self._solo.score(step):g}."
        system, prompt = (message["content"] for message in step.messages)
        if system == self._system:
            return prompt
        self._system = system
        return f"{system}\n\n{prompt}"
