"""Tool calls over MCP. It does without the official SDK, which costs far more CPU for a call than the server does."""

import itertools
from collections.abc import Mapping
from typing import Any, ClassVar, Protocol

# A message or a part of one. The generated modules give results their types.
Json = dict[str, Any]

REVISION = "2025-11-25"


class ServerError(Exception):
    """The server could not be reached, or did not take the request. The call may have been carried out."""


class SessionEnded(ServerError):
    """The server has forgotten the session, and did not carry out the call."""


class Refusal(Exception):
    """A call that changed nothing. Its text says why, and what is allowed."""

    _classes: ClassVar[dict[tuple[str, str], type["Refusal"]]] = {}

    name: str
    code: int
    data: Mapping[str, object]
    fact: str
    """Why, in words for a person, or empty if the name and the data say it all."""

    def __init_subclass__(cls, game: str = "", name: str = "") -> None:
        Refusal._classes[game, name] = cls

    @staticmethod
    def of(game: str, message: str, refused: Json) -> "Refusal":
        """Returns the game's own class of refusal, the core's, or this one for a name from a later release."""
        name = refused["name"]
        refusal = (Refusal._classes.get((game, name)) or Refusal._classes.get(("core", name), Refusal))(message)
        refusal.name = name
        refusal.code = refused["code"]
        refusal.data = refused["data"]
        refusal.fact = refused.get("fact", "")
        return refusal


class Transport(Protocol):
    def send(self, message: Json) -> Json:
        """Returns the response to a request, or an empty one for a notification."""

    def close(self) -> None: ...


class Connection:
    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self._ids = itertools.count(1)
        self._initialize()

    def _initialize(self) -> None:
        client = {"name": "gametable-python", "version": "1"}
        self.server = self.request("initialize", {"protocolVersion": REVISION, "capabilities": {}, "clientInfo": client})
        self.transport.send({"jsonrpc": "2.0", "method": "notifications/initialized"})

    def request(self, method: str, params: Mapping[str, object], game: str = "core") -> Json:
        message = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        try:
            response = self.transport.send(message)
        except SessionEnded:
            self._initialize()
            response = self.transport.send(message)
        if "error" not in response:
            result: Json = response["result"]
            return result
        error = response["error"]
        if isinstance(error.get("data"), dict) and "gametable/error" in error["data"]:
            raise Refusal.of(game, error["message"], error["data"]["gametable/error"])
        raise ServerError(error["message"])

    def call(self, game: str, tool: str, arguments: Mapping[str, object], request_id: str | None = None) -> object:
        params: Json = {"name": tool, "arguments": arguments}
        if request_id is not None:
            params["_meta"] = {"gametable/request_id": request_id}
        result = self.request("tools/call", params, game)
        if result.get("isError"):
            raise Refusal.of(game, result["content"][0]["text"], result["_meta"]["gametable/error"])
        return result["structuredContent"]
