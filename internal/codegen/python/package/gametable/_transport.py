"""MCP's messages over a child's standard streams, and over HTTP."""

import contextlib
import http.client
import importlib.metadata
import json
import os
import shutil
import subprocess
import threading
import urllib.parse
from collections.abc import Iterable, Mapping, Sequence

from ._connection import REVISION, Json, ServerError, SessionEnded


def find_command() -> str:
    """Returns the path of the gametable command: the one installed with this package, or else the one on the PATH."""
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("gametable") or []:
            if file.name in ("gametable", "gametable.exe") and os.path.isfile(str(file.locate())):
                return os.path.normpath(str(file.locate()))
    if found := shutil.which("gametable"):
        return found
    raise ServerError("There is no gametable command. Install a wheel, which has it inside, or put it on the PATH.")


def _response_among(messages: Iterable[bytes]) -> Json:
    for text in messages:
        message: Json = json.loads(text)
        if "method" not in message:
            return message
    raise ServerError("gametable stopped without an answer. Its standard error says why.")


class Process:
    """A server of our own, which takes one call at a time and ends with its input."""

    def __init__(self, command: Sequence[str], variables: Mapping[str, str] | None = None) -> None:
        # Its own session keeps Ctrl-C from it.
        self.child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables, bufsize=1 << 16, start_new_session=True
        )
        assert self.child.stdin and self.child.stdout
        self._requests, self._responses = self.child.stdin, self.child.stdout
        self._parent = os.getpid()
        self._lock = threading.Lock()

    @property
    def is_open(self) -> bool:
        return not self._requests.closed and os.getpid() == self._parent

    def send(self, message: Json) -> Json:
        line = json.dumps(message, separators=(",", ":")).encode() + b"\n"
        if not self.is_open:
            raise ServerError("This connection was closed, interrupted, or made by another process. Start a new one.")
        with self._lock:
            try:
                self._requests.write(line)
                self._requests.flush()
                return _response_among(self._responses) if "id" in message else {}
            except BaseException as error:
                self.child.terminate()  # Its next line would answer this call, and not the next.
                self.close()
                if isinstance(error, BrokenPipeError):
                    raise ServerError("gametable has stopped. Its standard error says why.") from error
                raise

    def close(self) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()
        self._responses.close()
        try:
            self.child.wait(timeout=2)
        except subprocess.TimeoutExpired:  # A forked process may hold its input open.
            self.child.terminate()
            self.child.wait()


class Http:
    """Streamable HTTP. Each call has a connection of its own, so threads do not wait for each other."""

    def __init__(self, url: str, credential: str | None, timeout: float) -> None:
        self._url = urllib.parse.urlsplit(url)
        if self._url.scheme not in ("http", "https"):
            raise ValueError(f"{url!r} is not a URL like http://127.0.0.1:8080/mcp")
        self._timeout = timeout
        self._session = ""
        self._headers = {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "Mcp-Protocol-Version": REVISION,
        }
        if credential:
            self._headers["Authorization"] = f"Bearer {credential}"

    def send(self, message: Json) -> Json:
        try:
            with contextlib.closing(self._open("POST", json.dumps(message))) as connection:
                return self._read(connection.getresponse(), "id" in message)
        except (OSError, http.client.HTTPException) as error:
            raise ServerError(f"{self._url.netloc} did not answer: {error}") from error

    def _open(self, method: str, body: str | None = None) -> http.client.HTTPConnection:
        kind = http.client.HTTPSConnection if self._url.scheme == "https" else http.client.HTTPConnection
        connection = kind(self._url.netloc, timeout=self._timeout)
        session = {"Mcp-Session-Id": self._session} if self._session else {}
        connection.request(method, self._url.path.rstrip("/") or "/mcp", body, self._headers | session)
        return connection

    def _read(self, response: http.client.HTTPResponse, is_request: bool) -> Json:
        if response.status == http.client.NOT_FOUND and self._session:
            self._session = ""
            raise SessionEnded("The session has ended.")
        if response.status >= http.client.MULTIPLE_CHOICES:
            raise ServerError(f"HTTP {response.status}: {response.read(500).decode(errors='replace').strip()}")
        self._session = response.getheader("Mcp-Session-Id", self._session)
        if not is_request:
            return {}
        kind = response.headers.get_content_type()
        if kind == "application/json":
            return _response_among([response.read()])
        if kind == "text/event-stream":
            return _response_among(line[5:] for line in response if line.startswith(b"data:") and line[5:].strip())
        raise ServerError(f"{self._url.geturl()} answered with {kind}. Give the URL of the server's /mcp.")

    def close(self) -> None:
        with contextlib.suppress(OSError, http.client.HTTPException), contextlib.closing(self._open("DELETE")) as end:
            end.getresponse()
