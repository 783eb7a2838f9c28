"""The one server that holds the games of all environments in a Python process."""

import atexit
import os
import threading
from collections import deque
from collections.abc import Iterator, Sequence

from . import env
from ._connection import Connection
from ._transport import Process, find_command

# A call takes this many games. Its text stays under the 4 MiB of a message, at 12 bytes for a character at worst.
MAX_GAMES = 256
MAX_CHARACTERS = 300_000


class Host:
    def __init__(self) -> None:
        # The user's settings are for their own server, and could make this one listen or keep a store.
        variables = {name: value for name, value in os.environ.items() if not name.startswith("GAMETABLE_")}
        self.process = Process([find_command(), "serve", "--games", "env", "--log-level", "warn"], variables)
        self.tools = env.Tools(Connection(self.process))
        # The garbage collector adds to these, perhaps in the middle of a call, so it cannot close them itself.
        self.abandoned: deque[int] = deque()

    def close_abandoned(self) -> None:
        with _lock:
            ids = [self.abandoned.popleft() for _ in range(len(self.abandoned))]
        for part in parts(len(ids)):
            self.tools.env_close(ids=ids[part])


_lock = threading.Lock()
_current: Host | None = None


def current() -> Host:
    """Returns this process's host, with room made for new games."""
    global _current
    with _lock:
        if _current is None or not _current.process.is_open:
            _current = Host()
        host = _current
    host.close_abandoned()
    return host


@atexit.register
def _stop() -> None:
    if _current is not None and _current.process.is_open:
        _current.process.close()


def parts(games: int, texts: Sequence[str] = ()) -> Iterator[slice]:
    """Splits a number of games, each perhaps with a text, into what one call can take."""
    start = 0
    while start < games:
        size = MAX_GAMES
        while size > 1 and sum(map(len, texts[start : start + size])) > MAX_CHARACTERS:
            size //= 2
        yield slice(start, start + size)
        start += size
