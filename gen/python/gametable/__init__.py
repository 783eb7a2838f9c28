"""A typed client of gametable, and its games as environments for reinforcement learning."""

from ._connection import Refusal, ServerError
from ._transport import find_command
from .client import Client, connect, start
from .environment import Batch, Env, Message, Step, make, make_batch

__all__ = [
    "Batch",
    "Client",
    "Env",
    "Message",
    "Refusal",
    "ServerError",
    "Step",
    "connect",
    "find_command",
    "make",
    "make_batch",
    "start",
]
