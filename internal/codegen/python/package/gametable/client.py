"""A client with one typed method for each tool, under its game's name."""

from collections.abc import Mapping
from typing import Self

from ._connection import Connection, Json
from ._games import Games
from ._transport import Http, Process, find_command


class Client(Games):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._connection = connection

    @property
    def digest(self) -> str:
        """That of the server's schema bundle."""
        return str(self._connection.server["capabilities"]["experimental"]["gametable/schemas"]["digest"])

    def request(self, method: str, params: Mapping[str, object] | None = None) -> Json:
        """Makes any MCP request: for a resource, a prompt, or the text and pictures of a tool's result."""
        return self._connection.request(method, params or {})

    def close(self) -> None:
        self._connection.transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def start(*flags: str, command: str | None = None) -> Client:
    """Starts a server with the flags of `gametable serve`. It takes one call at a time."""
    return Client(Connection(Process([command or find_command(), "serve", "--log-level", "warn", *flags])))


def connect(url: str, credential: str | None = None, *, timeout: float = 660) -> Client:
    """Connects to a server's /mcp, with a key, an invite or a token. The timeout is in seconds of silence."""
    return Client(Connection(Http(url, credential, timeout)))
