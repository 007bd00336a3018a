"""The fork servers, one for each set of packages."""

import threading
import time
from collections.abc import Iterable
from functools import partial
from typing import Self

from grader.sandbox.child import Child
from grader.sandbox.kept import Kept
from grader.sandbox.outcome import Limits
from grader.sandbox.server import Fork, Server
from grader.sandbox.support import SandboxFault, SandboxUnavailable, unavailable_reason

BASE = frozenset({"numpy"})
IDLE_SECONDS = 120.0
"""How long a server with more than NumPy is kept without work."""
MAX_HEAVY = 2
"""Beyond this many such servers, idle ones go at once."""
ATTEMPTS = 3


class Sandbox:
    """Safe to share between threads. Starts nothing until it is used."""

    def __init__(self) -> None:
        self.kept = Kept()
        self._servers: dict[frozenset[str], Server] = {}
        self._lock = threading.Lock()
        self._sweeper: threading.Timer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm(self, packages: Iterable[str] = ()) -> None:
        """Start the server for these packages, without waiting for it."""
        with self._lock:
            self._server(BASE.union(packages))

    def start(self, packages: Iterable[str], limits: Limits) -> Child:
        """A fresh, confined process, in which NumPy and these of `PACKAGES` can be imported."""
        return Child(partial(self._fork, BASE.union(packages)), limits)

    @property
    def pids(self) -> list[int]:
        """The process ids of the fork servers."""
        with self._lock:
            return [server.pid for server in self._servers.values()]

    def close(self) -> None:
        self.kept.trim(0)
        with self._lock:
            if self._sweeper:
                self._sweeper.cancel()
                self._sweeper = None
            while self._servers:
                self._servers.popitem()[1].close()

    def _fork(self, packages: frozenset[str]) -> Fork:
        for _ in range(ATTEMPTS):
            with self._lock:
                server = self._server(packages)
                fork = server.take()
            if fork.await_ready():
                return fork
            complaint = fork.complaint() or server.complaint()
            fork.release()
        raise SandboxFault(f"The sandbox could not start. {complaint}".strip())

    def _server(self, packages: frozenset[str]) -> Server:
        if reason := unavailable_reason():
            raise SandboxUnavailable(reason)
        if "sklearn" in packages:
            packages |= {"scipy"}
        if packages in self._servers and not self._servers[packages].alive:
            self._servers.pop(packages).close()
        if packages not in self._servers:
            self._retire(keep=MAX_HEAVY - (packages != BASE))
            self._servers[packages] = Server(packages)
            self._plan_sweep()
        return self._servers[packages]

    def _heavy(self) -> list[frozenset[str]]:
        """The most recently used first."""
        return sorted(self._servers.keys() - {BASE}, key=lambda key: -self._servers[key].last_used)

    def _retire(self, keep: int) -> None:
        for rank, packages in enumerate(self._heavy()):
            server = self._servers[packages]
            stale = time.monotonic() - server.last_used > IDLE_SECONDS
            if not server.busy and (stale or rank >= keep):
                self._servers.pop(packages).close()

    def _plan_sweep(self) -> None:
        if self._heavy() and not self._sweeper:
            self._sweeper = threading.Timer(IDLE_SECONDS / 8, self._sweep)
            self._sweeper.daemon = True
            self._sweeper.start()

    def _sweep(self) -> None:
        with self._lock:
            self._sweeper = None
            self._retire(keep=MAX_HEAVY)
            self._plan_sweep()
