"""The host's end of a child's channel. It never blocks for long, whatever the child does."""

import select
import socket
from typing import NamedTuple

from grader.sandbox import wire
from grader.sandbox.wire import Ending

CHUNK = 2**16
MIN_REPLY_LIMIT = 2**18
"""Leaves room to describe an error, however small results must be."""


class Reply(NamedTuple):
    ending: Ending
    cpu_seconds: float
    printed: int
    modified: int
    body: bytes


class Channel:
    def __init__(self, connection: socket.socket, limit: int) -> None:
        connection.setblocking(False)
        self._connection = connection
        self._limit = max(limit, MIN_REPLY_LIMIT)
        self._outgoing = bytearray()
        self._incoming = bytearray()
        self._poller = select.poll()
        self.ended = False

    def queue(self, request: bytes) -> None:
        self._outgoing += wire.LENGTH.pack(len(request))
        self._outgoing += request

    def flush(self) -> bool:
        """Send what can be sent at once. True if that was anything."""
        waiting = len(self._outgoing)
        if waiting:
            try:
                del self._outgoing[: self._connection.send(self._outgoing, socket.MSG_NOSIGNAL)]
            except BlockingIOError:
                pass
            except ConnectionError:
                self._outgoing.clear()
        return len(self._outgoing) < waiting

    def exchange(self, seconds: float) -> bool:
        """Send and receive, waiting at most so long. True if the child may have been held up."""
        sent = self.flush()
        self._poller.register(
            self._connection, select.POLLIN | (select.POLLOUT if self._outgoing else 0)
        )
        if not self._poller.poll(seconds * 1000):
            return sent
        try:
            data = self._connection.recv(CHUNK)
        except BlockingIOError:
            return True
        except ConnectionError:
            data = b""
        self.ended = not data
        self._incoming += data
        return sent or len(data) == CHUNK

    def reply(self) -> Reply | None:
        """The next reply, if all of it has come. Raises `ValueError` if it is malformed."""
        if len(self._incoming) < wire.REPLY.size:
            return None
        length, ending, nanoseconds, printed, modified = wire.REPLY.unpack_from(self._incoming)
        if length > self._limit or ending >= len(wire.ENDINGS):
            raise ValueError("Malformed reply.")
        end = wire.REPLY.size + length
        if len(self._incoming) < end:
            return None
        body = bytes(self._incoming[wire.REPLY.size : end])
        del self._incoming[:end]
        return Reply(wire.ENDINGS[ending], nanoseconds / 1e9, printed, modified, body)
