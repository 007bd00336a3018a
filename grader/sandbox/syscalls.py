"""The seccomp allow-list. Any other system call fails with an error: libraries probe for some."""

import errno
import os
from functools import cache

from grader.sandbox.support import memory_file

ALLOWED = (
    # Descriptors that are open already
    *("read", "readv", "pread64", "write", "writev", "lseek", "close", "getdents64"),
    *("poll", "ppoll", "select", "pselect6"),
    # What importing needs to know of files
    *("stat", "lstat", "fstat", "newfstatat", "statx", "getcwd"),
    # The process's own memory
    *("brk", "munmap", "mremap", "mprotect"),
    # Its own signal handlers
    *("rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall"),
    # Time
    *("gettimeofday", "time", "times", "getrusage", "nanosleep", "sched_yield"),
    # Facts about itself and the machine
    *("getpid", "gettid", "getuid", "geteuid", "getgid", "getegid", "uname", "sysinfo"),
    "getrandom",
    *("exit", "exit_group"),
)


@cache
def program() -> bytes:
    """The filter as a BPF program, for this machine's architecture alone."""
    import fcntl
    import mmap

    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, position: int, value: int, mask: int = 2**64 - 1) -> None:
        rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(position, seccomp.MASKED_EQ, mask, value))

    for name in ALLOWED:
        rules.add_rule(seccomp.ALLOW, name)
    # Landlock does not see `O_PATH`, nor `O_TRUNC` before its third version.
    writing = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | os.O_APPEND | os.O_PATH
    allow("open", 1, 0, writing)
    allow("openat", 2, 0, writing)
    # Other commands take locks and leases, or have the kernel signal another process.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL):
        allow("fcntl", 1, command)
    # Shared memory can outlive its mapping, and so escape the limit on address space.
    allow("mmap", 3, mmap.MAP_PRIVATE, mmap.MAP_SHARED | mmap.MAP_PRIVATE)
    for advice in (mmap.MADV_DONTNEED, mmap.MADV_HUGEPAGE):
        allow("madvise", 2, advice)
    # Waiting and waking within the process, with or without a bit set, and no priority inheritance.
    for operation in (0, 1, 9, 10):
        allow("futex", 1, operation, 0x7F)
    # Higher numbers are the CPU clocks of other processes.
    for name in ("clock_getres", "clock_gettime", "clock_nanosleep"):
        allow(name, 0, 0, 0xFFFF_FFF0)
    # Reading its own limits, never setting one.
    itself, no_new_limit = seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0)
    rules.add_rule(seccomp.ALLOW, "prlimit64", itself, no_new_limit)
    allow("sched_getaffinity", 0, 0)

    with os.fdopen(memory_file(), "w+b") as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
