"""What the host, the fork server and its children say to each other.

The host sends the server its `Setup`, and then orders. `FORK` carries two descriptors, a channel
and a memory file for printing, and makes a child that holds those and no others; so does
`FORK_UNREHEARSED`. A process id ends that child. Until then its id stays reserved, so the host can
safely watch and signal it.

A child confines itself and sends `READY`. Nothing that it sends afterwards is trusted. It answers
each request (`LENGTH`, then a marshalled tuple) with a `REPLY` and a value in `codec`'s format.
"""

import struct
from enum import StrEnum
from typing import NamedTuple

ORDER = struct.Struct("<i")
FORK, FORK_UNREHEARSED = 0, -1
READY = struct.Struct("<iQ")
"""The child's process id, and the bytes of address space that it has already."""
LENGTH = struct.Struct("<I")
REPLY = struct.Struct("<IBQQQ")
"""The value's length, the ending, CPU nanoseconds, bytes printed so far, modified arguments."""
MAX_ARGUMENTS = 64
STACK_BYTES = 120 * 2**20
"""For deep recursion through C, as by `sorted` or NumPy."""


class Setup(NamedTuple):
    packages: list[str]
    origins: dict[str, str]
    """The file of each top-level module that may be imported, besides the standard library."""
    readable: list[str]
    seccomp: bytes


class Ending(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    EXITED = "exited"
    """By `sys.exit()` or the like. The child lives on."""
    MEMORY = "memory"
    MISSING = "missing"
    """There is no such function."""
    UNSUPPORTED = "unsupported"
    """The returned value has no plain form."""
    TOO_LARGE = "too_large"
    """The returned value is too large, or nested too deeply."""
    TIMEOUT = "timeout"
    OUTPUT_LIMIT = "output_limit"
    CRASHED = "crashed"
    """The process died, or sent a malformed reply."""


ENDINGS = tuple(Ending)


def filename(module: str) -> str:
    """What tracebacks call a loaded module's source."""
    return f"<{module}>"
