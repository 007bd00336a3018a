"""What is asked of a child, and what comes of it."""

from dataclasses import dataclass
from typing import Any

from grader.sandbox.wire import Ending

SUBMISSION = "submission"


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 10.0
    """For the child's whole life. Each call can have a smaller budget of its own."""
    memory_bytes: int = 256 * 2**20
    """On top of the interpreter's own."""
    printed_bytes: int = 32 * 2**20
    """More than this in the child's whole life is a flood."""
    result_bytes: int = 8 * 2**20
    """For each returned value."""
    kept_bytes: int = 8000
    """How much of each call's printing is kept: its start and its end."""
    idle_seconds: float = 2.0
    """For sleeping and blocking, in the child's whole life. Waiting for a core is free."""


@dataclass(frozen=True)
class Call:
    function: str
    args: tuple[Any, ...] = ()
    module: str = SUBMISSION
    cpu_seconds: float | None = None
    quiet: bool = False
    """Whether `print` is silenced."""


@dataclass(frozen=True)
class Frame:
    line: int
    function: str


@dataclass(frozen=True)
class Error:
    type: str
    bases: tuple[str, ...]
    """The names of its class and of all that class's ancestors."""
    message: str
    frames: tuple[Frame, ...]
    """Those in the module that was loaded or called, outermost first."""
    missing_module: str
    """The module that could not be imported, if that was the error."""
    line: int | None
    """Where a syntax error is, or else the line of the innermost frame."""
    column: int | None
    """Of a syntax error, from 1."""


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    value: Any = None
    error: Error | None = None
    """For `RAISED`, `EXITED` and usually `MEMORY`."""
    line: int | None = None
    """Where the error, timeout, flood or crash struck, if that is known."""
    detail: str = ""
    """The type that is `UNSUPPORTED`, how it `CRASHED`, or "idle" for a sleeper's `TIMEOUT`."""
    defined: tuple[str, ...] = ()
    """The module's own functions and classes, after loading and for `MISSING`."""
    modified: tuple[int, ...] = ()
    """The positions of the arguments that the call changed."""
    printed: str = ""
    cpu_seconds: float = 0.0

    @property
    def ok(self) -> bool:
        return self.ending is Ending.RETURNED
