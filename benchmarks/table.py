"""The table that every part adds rows to."""

import time
from collections.abc import Callable
from dataclasses import dataclass

HEAD = "| measure | figure | target | result |\n|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        result = "" if self.met is None else "met" if self.met else "**missed**"
        return f"| {self.measure} | {self.figure} | {self.target} | {result} |"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.{1 + (seconds < 10)}f} s"
    return f"{seconds * 1000:.{int(seconds < 0.1)}f} ms"


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
