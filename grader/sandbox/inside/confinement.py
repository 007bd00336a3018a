"""The guards, which the server prepares once and each child applies to itself for good."""

import ctypes
import os
import resource
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from landlock import FSAccess, Ruleset

from grader.sandbox.inside.importing import STANDARD_LIBRARY
from grader.sandbox.rlimits import set_limits
from grader.sandbox.wire import STACK_BYTES, Setup

CHANNEL = 3
SYSTEM_FILES = ("/etc/ld.so.cache", "/usr/share/zoneinfo")
PACKAGE_FOLDERS = ("site-packages", "dist-packages")
LIMITS = {
    resource.RLIMIT_CORE: 1,  # unlike 0, this also keeps a dump from the system's crash reporter
    resource.RLIMIT_STACK: STACK_BYTES,
    resource.RLIMIT_NOFILE: 64,
    resource.RLIMIT_MEMLOCK: 0,
}

PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2
CAPABILITY_VERSION = 0x20080522


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Guards:
    def __init__(self, setup: Setup) -> None:
        self._server = os.getpid()
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._prctl = self._libc.prctl
        self._prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)
        self._program = _Program(len(setup.seccomp) // 8, setup.seccomp)
        self._files = _ruleset(setup.readable)
        self._nothing = os.open(os.devnull, os.O_RDONLY)
        pages = Path("/proc/self/statm").read_text().split()[0]
        self.address_space = int(pages) * resource.getpagesize()
        set_limits(self._server, LIMITS)
        # Root keeps its identity, since Python may be in its home, but none of its powers.
        self._capset = self._libc.capset
        self._no_powers = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()

    def apply(self, channel: int, printed: int) -> None:
        """A Landlock domain of its own also keeps a child from others' files in /proc."""
        for source, target in ((self._nothing, 0), (printed, 1), (printed, 2)):
            os.dup2(source, target)
        _check(self._capset(*self._no_powers))
        self._files.apply()
        os.dup2(channel, CHANNEL)
        os.closerange(CHANNEL + 1, LIMITS[resource.RLIMIT_NOFILE])
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
        _check(self._prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        if os.getppid() != self._server:
            raise ProcessLookupError("The fork server has died.")
        program = ctypes.addressof(self._program)
        _check(self._prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0))


def _check(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _ruleset(packages: list[str]) -> Ruleset:
    ctypes.set_errno(0)  # the `landlock` package mistakes an old error for a new one
    ruleset = Ruleset()
    granted = [Path(path) for path in (*packages, *sys.path, *SYSTEM_FILES)]
    for path in (*granted, *_standard_library(), *_shared_libraries(granted)):
        if path.is_dir():
            ruleset.allow(path, rules=FSAccess.READ_FILE | FSAccess.READ_DIR)
        elif path.exists():
            ruleset.allow(path, rules=FSAccess.READ_FILE)
    return ruleset


def _standard_library() -> Iterator[Path]:
    return (path for path in STANDARD_LIBRARY.iterdir() if path.name not in PACKAGE_FOLDERS)


def _shared_libraries(granted: list[Path]) -> Iterator[Path]:
    """The libraries beside those in use, for extension modules that are imported later."""
    lines = Path("/proc/self/maps").read_text().splitlines()
    mapped = {line[line.index("/") :] for line in lines if "/lib" in line and ".so" in line}
    inside = tuple(f"{path.resolve()}/" for path in granted)
    for folder in {Path(file).parent for file in mapped if not file.startswith(inside)}:
        # Debian keeps nothing but libraries in such folders. Elsewhere they can hold anything.
        if folder.name.endswith("-linux-gnu") and folder.parent.name == "lib":
            yield folder
        else:
            yield from folder.glob("lib*.so*")
