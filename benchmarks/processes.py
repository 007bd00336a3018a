"""What a server has used, with all the processes that it has started."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tests.fixtures.daemons import Daemon, family


def megabytes(daemon: Daemon) -> float:
    """Proportional set size, which counts a shared page once."""
    sizes = (re.search(r"^Pss: +(\d+)", text, re.M) for text in _read(daemon, "smaps_rollup"))
    return sum(int(size[1]) for size in sizes if size) * 1024 / 1e6


def cpu_seconds(daemon: Daemon) -> float:
    ticks = (text.rpartition(")")[2].split()[11:15] for text in _read(daemon, "stat"))
    return sum(int(tick) for each in ticks for tick in each) / os.sysconf("SC_CLK_TCK")


def _read(daemon: Daemon, name: str) -> Iterator[str]:
    for pid in family(daemon.process.pid):
        with suppress(OSError):  # children come and go
            yield Path(f"/proc/{pid}/{name}").read_text()
