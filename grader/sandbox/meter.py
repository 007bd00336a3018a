"""Limits a child and measures it, from outside, where its code cannot interfere."""

import math
import os
import signal
import time

from grader.sandbox.outcome import Limits
from grader.sandbox.rlimits import set_limits
from grader.sandbox.server import Fork

TICK = 0.01
DEMOTE_AFTER = 0.25
NICENESS = 12
"""Leaves a child a fifteenth of a contested core: endless loops give way, yet still end."""
EXIT_CODE = 49
"""Its place in /proc/PID/stat, counted from the state."""


class Meter:
    """Raises `OSError` once the process has gone, which it does only with its server."""

    def __init__(self, fork: Fork, limits: Limits) -> None:
        self._pid = fork.pid
        self._clock = ~fork.pid << 3 | 2  # as `clock_getcpuclockid` computes it
        self._start = time.clock_gettime(self._clock)
        self._sampled = time.monotonic()
        self._demoted = False
        self.charged = 0.0
        """CPU seconds that the host has spent for the child, which count as its own."""
        set_limits(fork.pid, _limits(fork, limits))

    def cpu_seconds(self) -> float:
        used = time.clock_gettime(self._clock) - self._start + self.charged
        if used > DEMOTE_AFTER and not self._demoted:
            self._demoted = True
            own = os.getpriority(os.PRIO_PROCESS, self._pid)
            os.setpriority(os.PRIO_PROCESS, self._pid, own + NICENESS)
        return used

    def resume(self) -> None:
        """The child has work again. It is not to blame for the time since it last had some."""
        self._sampled = time.monotonic()

    def nap(self) -> float:
        """The length of the last tick if the child is asleep, rather than waiting for a core."""
        elapsed = time.monotonic() - self._sampled
        if elapsed < TICK:
            return 0.0
        self._sampled += elapsed
        return min(elapsed, 2 * TICK) if self.state() in "ST" else 0.0

    def state(self) -> str:
        return self._status()[0].decode()

    def was_killed(self) -> bool:
        """Whether it has died of SIGKILL, which its own code has no way to send."""
        return int(self._status()[EXIT_CODE]) == signal.SIGKILL

    def _status(self) -> list[bytes]:
        # A busy host asks this every tick for every child, and `Path.read_text` costs far more.
        file = os.open(f"/proc/{self._pid}/stat", os.O_RDONLY)
        try:
            return os.read(file, 2048).rpartition(b")")[2].split()
        finally:
            os.close(file)


def _limits(fork: Fork, limits: Limits) -> dict[int, int]:
    import resource

    return {
        resource.RLIMIT_AS: fork.address_space + limits.memory_bytes,
        resource.RLIMIT_FSIZE: limits.printed_bytes + 1,
        # The kernel's limit is coarse. It is for the times when the host is not watching.
        resource.RLIMIT_CPU: math.ceil(limits.cpu_seconds) + 2,
    }
