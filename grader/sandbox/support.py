"""Whether this machine can confine code, and the two ways in which the sandbox itself can fail."""

import ctypes
import os
import sys
from functools import cache

MACHINES = ("x86_64", "aarch64")


class SandboxUnavailable(Exception):
    """Code cannot be run here. The message says why, and what to do."""


class SandboxFault(Exception):
    """Our own failure, which submitted code cannot cause. Trying again may succeed."""


@cache
def unavailable_reason() -> str | None:
    if sys.platform != "linux" or os.uname().machine not in MACHINES or sys.maxsize < 2**32:
        return (
            "Running code safely needs 64-bit Linux on x86 or ARM. On Windows, use WSL2; "
            "on macOS, use Docker Desktop or a Linux virtual machine."
        )
    if landlock_abi() < 1:
        return (
            "Running code safely needs Landlock, which this kernel does not offer. Use Linux 5.13 "
            "or newer with `landlock` in the `lsm=` boot option; in a container, use a current "
            "Docker or Podman, without gVisor."
        )
    try:
        ctypes.CDLL("libseccomp.so.2")
    except OSError:
        return (
            "Running code safely needs the libseccomp library. Install the package `libseccomp2` "
            "(Debian, Ubuntu) or `libseccomp` (Fedora, Arch, Alpine)."
        )
    return None


def memory_file() -> int:
    """A descriptor of a file with no name. Conda's builds of Python lack `os.memfd_create`."""
    close_on_exec = 1
    descriptor: int = _libc().memfd_create(b"centroid", close_on_exec)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def landlock_abi() -> int:
    """The kernel's version of Landlock, or a negative number if it has none."""
    create_ruleset, ask_version = 444, 1
    return int(_libc().syscall(create_ruleset, None, ctypes.c_size_t(0), ask_version))
