"""The host's hold on one fork server, and on the processes that it has forked."""

import marshal
import os
import select
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from grader.sandbox import packages, syscalls, wire
from grader.sandbox.support import SandboxFault, memory_file

SPARES = 3
START_SECONDS = 120
PASSED_ON = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "LD_LIBRARY_PATH")
"""Some processors, and some builds of Python, do not work without these."""
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
}
# Python measures its stack as it starts, and would not use what it was given later.
WITH_STACK = ("/bin/sh", "-c", f'ulimit -s {wire.STACK_BYTES // 1024} 2>&-; exec "$@"', "sh")
# Stands in for the package, so that the server imports none of the host's side of it.
BOOT = """
import sys
for name in "grader", "grader.sandbox":
    sys.modules[name] = type(sys)(name)
    sys.modules[name].__path__ = [sys.argv[1]]
from grader.sandbox.inside.forking import main
main(numpy=sys.argv[2], landlock=sys.argv[3])
"""


class Server:
    def __init__(self, allowed: frozenset[str]) -> None:
        origins = packages.origins(allowed)
        self.last_used = time.monotonic()
        self._lock = threading.RLock()
        self._taken: dict[Fork, int] = {}  # by which thread
        self._spares: deque[Fork] = deque()
        self._log = os.fdopen(memory_file(), "w+b")
        self._orders, theirs = _pair(socket.SOCK_SEQPACKET)
        places = (Path(__file__).parent, origins["numpy"], packages.origin("landlock"))
        python = (sys.executable, "-S", "-P", "-X", "utf8")
        with theirs:
            self._process = subprocess.Popen(
                [*WITH_STACK, *python, "-c", BOOT, *map(str, places)],
                stdin=theirs.fileno(),
                stdout=self._log,
                stderr=self._log,
                cwd="/",
                env=ENVIRONMENT | {key: os.environ[key] for key in PASSED_ON if key in os.environ},
                process_group=0,  # Ctrl+C is for the host
            )
        # The filter is compiled while the server imports NumPy.
        setup = sorted(allowed), origins, packages.readable(origins), syscalls.program()
        self._order(marshal.dumps(setup))
        self._replenish(SPARES)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        with self._lock:
            return self._process.poll() is None

    @property
    def busy(self) -> bool:
        return bool(self._taken)

    def take(self) -> Fork:
        """Its replacement is forked on its release if possible, so as not to compete with it."""
        with self._lock:
            self._replenish(1)
            fork = self._spares.popleft()
            self._taken[fork] = threading.get_ident()
            return fork

    def overlook(self, fork: Fork) -> None:
        with self._lock:
            self.last_used = time.monotonic()
            self._taken.pop(fork, None)

    def release(self, fork: Fork) -> None:
        with self._lock:
            self.overlook(fork)
            if fork.pid and not self._log.closed:
                self._order(wire.ORDER.pack(fork.pid))
                self._replenish(SPARES)

    def complaint(self) -> str:
        with self._lock:
            return "" if self._log.closed else _last_line(self._log.fileno())

    def close(self) -> None:
        """Its children die with it."""
        with self._lock:
            self._orders.close()
            self._process.kill()
            self._process.wait()
            self._log.close()
            while self._spares:
                self._spares.pop().release()

    def _replenish(self, spares: int) -> None:
        # Rehearsing spends more than it saves, so it pays only when no other job wants the core.
        alone = set(self._taken.values()) <= {threading.get_ident()}
        order = wire.ORDER.pack(wire.FORK if alone else wire.FORK_UNREHEARSED)
        while len(self._spares) < spares:
            ours, theirs = _pair(socket.SOCK_STREAM)
            with theirs:
                fork = Fork(self, ours, memory_file())
                self._order(order, theirs.fileno(), fork.printed)
            self._spares.append(fork)

    def _order(self, message: bytes, *descriptors: int) -> None:
        with suppress(OSError):  # a dead server shows when its child fails to answer
            socket.send_fds(self._orders, [message], descriptors)


class Fork:
    """One child process: its channel, and the memory file to which it prints."""

    def __init__(self, server: Server, channel: socket.socket, printed: int) -> None:
        self.server = server
        self.channel = channel
        self.printed = printed
        self.pid = 0
        self.address_space = 0

    def await_ready(self) -> bool:
        """Whether the child has confined itself. If not, it is dead."""
        poller = select.poll()
        poller.register(self.channel, select.POLLIN)
        if not poller.poll(START_SECONDS * 1000):
            self.release()
            self.server.close()
            raise SandboxFault("The fork server has stopped answering.")
        if message := self.channel.recv(wire.READY.size):
            self.pid, self.address_space = wire.READY.unpack(message)
        return bool(message)

    def complaint(self) -> str:
        return _last_line(self.printed)

    def release(self) -> None:
        if self.channel.fileno() >= 0:
            self.channel.close()
            os.close(self.printed)
            self.server.release(self)


def _pair(kind: socket.SocketKind) -> tuple[socket.socket, socket.socket]:
    """Blocking, even while a library has a default timeout set, as Celery has when it reconnects.

    Otherwise a child would take an empty channel for a closed one, and seem to have crashed.
    """
    ends = socket.socketpair(type=kind)
    for end in ends:
        end.setblocking(True)
    return ends


def _last_line(file: int) -> str:
    return os.pread(file, 2**16, 0).decode(errors="replace").strip().rpartition("\n")[2]
