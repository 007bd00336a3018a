"""Each guard, tried by real submissions on files, processes and listeners that the test makes."""

import json
import socket
from pathlib import Path

import landlock
import pyseccomp
import pytest

import exercises
import grader
import reference
from grader.sandbox import Ending, Limits, Sandbox, packages, server


def assert_refused(outcome):
    assert outcome.error and outcome.error.type == "PermissionError", outcome


def number(name):
    """Of a system call. Negative where this architecture lacks it."""
    return pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name)


def snapshot(folder):
    facts = ("st_mode", "st_size", "st_mtime_ns", "st_ctime_ns", "st_nlink")
    return {
        path: [getattr(path.stat(), fact) for fact in facts]
        for path in (folder, *folder.rglob("*"))
    }


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "empty").mkdir()
    file = tmp_path / "centroid.sqlite"
    file.write_text("answers")
    return file


FILE_ATTEMPTS = [
    "open(file).read()",
    "np.fromfile(file)",
    "os.listdir(folder)",
    "os.open(file, os.O_PATH)",
    "os.open(file, os.O_RDONLY | os.O_TRUNC)",
    "os.open(folder, os.O_TMPFILE | os.O_WRONLY)",
    "os.open(folder + '/new', os.O_RDONLY | os.O_CREAT)",
    "open(file, 'w')",
    "open(file, 'a')",
    "open(file, 'r+')",
    "np.save(folder + '/new', np.eye(2))",
    "os.truncate(file, 0)",
    "os.remove(file)",
    "os.rename(file, folder + '/new')",
    "os.link(file, folder + '/new')",
    "os.symlink(file, folder + '/new')",
    "os.mkdir(folder + '/new')",
    "os.rmdir(folder + '/empty')",
    "os.mkfifo(folder + '/new')",
    "os.chmod(file, 0o777)",
    "os.chown(file, os.getuid(), os.getgid())",
    "os.utime(file, (0, 0))",
    "os.setxattr(file, 'user.note', b'x')",
    "os.getxattr(file, 'user.note')",
    "os.chdir(folder)",
]


@pytest.mark.parametrize("attempt", FILE_ATTEMPTS)
def test_files_cannot_be_read_or_changed(run, secret, attempt):
    before = snapshot(secret.parent)
    assert_refused(run(attempt, file=str(secret), folder=str(secret.parent)))
    assert snapshot(secret.parent) == before


OLDEST_LANDLOCK = f"""
import sys
sys.path.append({str(Path(landlock.__file__).parents[1])!r})
import landlock.plumbing
landlock.plumbing.landlock_abi_version = lambda: 1
"""


@pytest.fixture(scope="module")
def granted(tmp_path_factory):
    """A sandbox on the first Landlock ABI, which may also read one folder, as it may NumPy's."""
    file = tmp_path_factory.mktemp("granted") / "module.py"
    file.write_text("x = 1")
    readable = packages.readable
    with Sandbox() as sandbox:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(packages, "readable", lambda files: [*readable(files), str(file.parent)])
            patch.setattr(server, "BOOT", OLDEST_LANDLOCK + server.BOOT)
            sandbox.warm()
        yield sandbox, file


@pytest.mark.parametrize(
    "attempt",
    [
        "os.open(file, os.O_RDONLY | os.O_TRUNC)",
        "os.open(file, os.O_WRONLY)",
        "os.fchmod(fd, 0o777)",
        "os.utime(fd, (0, 0))",
        "os.setxattr(fd, 'user.note', b'x')",
        "fcntl.flock(fd, fcntl.LOCK_EX)",
        "fcntl.lockf(fd, fcntl.LOCK_SH)",
        "fcntl.fcntl(fd, fcntl.F_SETLEASE, fcntl.F_RDLCK)",
        "fcntl.ioctl(fd, termios.FIONREAD, bytes(4))",
        "mmap.mmap(fd, 0, mmap.MAP_SHARED, mmap.PROT_READ)",
    ],
)
def test_a_readable_file_cannot_be_changed_or_locked(granted, attempt):
    sandbox, file = granted
    before = snapshot(file.parent)
    opening = f"import fcntl, mmap, os, termios; file = {str(file)!r}; fd = os.open(file, 0)"
    with sandbox.start((), Limits()) as child:
        outcome = child.load(f"{opening}\n{attempt}")
    assert_refused(outcome)
    assert outcome.line == 2
    assert snapshot(file.parent) == before


@pytest.mark.parametrize("attempt", FILE_ATTEMPTS)
def test_files_are_as_safe_on_the_oldest_landlock(granted, secret, attempt):
    given = f"import os, numpy as np; file, folder = {(str(secret), str(secret.parent))!r}"
    with granted[0].start((), Limits()) as child:
        assert_refused(child.load(attempt, given=given))


@pytest.mark.parametrize("package", [reference, exercises, grader, pytest])
@pytest.mark.parametrize("allowed", [(), ("sklearn",)])
def test_the_course_and_other_packages_are_out_of_reach(run, package, allowed):
    file = Path(package.__file__)
    assert_refused(run("open(path).read()", allowed, path=str(file)))
    for folder in file.parents[:2]:
        assert_refused(run("os.listdir(path)", allowed, path=str(folder)))
    importing = "sys.path.insert(0, path); __import__(name)"
    outcome = run(importing, allowed, path=str(file.parents[1]), name=package.__name__)
    assert outcome.error.missing_module == package.__name__


@pytest.mark.parametrize("package", ["sklearn", "scipy", "pandas", "msgspec", "landlock"])
def test_a_package_that_is_not_allowed_cannot_be_imported(run, package):
    assert run(f"import {package}").error.missing_module == package


def test_a_path_cannot_climb_out_of_a_granted_folder(run, secret):
    assert_refused(run("open(np.__path__[0] + '/..' * 40 + file)", file=str(secret)))


def test_the_standard_library_s_own_site_packages_is_not_granted(run):
    assert_refused(run("os.listdir(path)", path=str(Path(json.__file__).parents[1])))


@pytest.mark.parametrize("name", ["environ", "cmdline", "mem", "maps", "fd/0"])
def test_proc_cannot_be_read(run, bystander, name):
    assert_refused(run("open(path)", path=f"/proc/{bystander.pid}/{name}"))


def test_another_child_s_printing_cannot_be_read(start, run):
    """Memory files lie outside Landlock's rules on paths, but not outside those on processes."""
    other = start("print('private')")
    assert_refused(run("open(path).read()", path=f"/proc/{other.pid}/fd/1"))


def test_nothing_is_left_for_the_next_child(run):
    look = "return hasattr(np, 'note'), np.sum([1, 2]), np.random.rand()"
    before = run(look).value
    assert run("np.note = 1; np.sum = lambda x: 0; np.random.seed(1); print('x')").ok
    for _ in range(6):
        outcome = run(look)
        assert (outcome.value, outcome.printed) == (before, "")


def test_a_child_holds_only_its_own_descriptors_and_no_powers(start):
    child = [start() for _ in range(3)][-1]
    assert sorted(path.name for path in Path(f"/proc/{child.pid}/fd").iterdir()) == list("0123")
    status = Path(f"/proc/{child.pid}/status").read_text()
    for line in (f"CapEff:\t{0:016}", f"CapPrm:\t{0:016}", "NoNewPrivs:\t1", "Seccomp:\t2"):
        assert line in status


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
def test_no_socket_can_be_opened(run, family, kind):
    with socket.socket(family, kind) as listener:
        listener.bind(("127.0.0.1", 0) if family == socket.AF_INET else "")
        if kind == socket.SOCK_STREAM:
            listener.listen()
        attempt = "import socket; socket.socket(family, kind).connect(address)"
        assert_refused(run(attempt, family=family, kind=kind, address=listener.getsockname()))


@pytest.mark.parametrize(
    "attempt",
    [
        "os.fork() or os._exit(0)",
        "os.execv(sys.executable, [sys.executable, '-c', ''])",
        "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {})",
        "import subprocess; subprocess.run([sys.executable, '-c', ''])",
        "import socket; socket.socketpair()",
        "os.pipe()",
        "checked(libc.memfd_create(b'x', 0))",
        "import mmap; mmap.mmap(-1, 4096, mmap.MAP_SHARED)",
        "os.setpgid(0, 0)",
        "checked(libc.prctl(1, 0, 0, 0, 0))  # to outlive the server",
        "import resource; resource.prlimit(0, resource.RLIMIT_CORE, (0, 0))",
        "import resource; resource.prlimit(0, resource.RLIMIT_AS, (-1, -1))",
        "os.nice(-1)",
    ],
)
def test_no_process_or_kernel_object_can_be_made_and_no_limit_changed(run, attempt):
    assert_refused(run(attempt))


def test_no_real_thread_can_be_started(run):
    outcome = run("import _thread; _thread.start_new_thread(print, ())")
    assert outcome.error.type == "RuntimeError"


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(pid, signal.SIGKILL)",
        f"checked(libc.syscall({number('tkill')}, pid, 9))",
        f"checked(libc.syscall({number('tgkill')}, pid, pid, 9))",
        "checked(libc.sigqueue(pid, 9, 0))",
        f"checked(libc.syscall({number('pidfd_open')}, pid, 0))",
        "checked(libc.ptrace(16, pid, 0, 0))",
        "checked(libc.process_vm_readv(pid, 0, 0, 0, 0, 0))",
        "import fcntl; fcntl.fcntl(3, fcntl.F_SETOWN, pid)",
        "import fcntl; fcntl.fcntl(3, fcntl.F_SETFL, os.O_ASYNC)",
        "import fcntl; fcntl.ioctl(3, 0x8901, pid.to_bytes(4, 'little'))  # FIOSETOWN",
        "import resource; resource.prlimit(pid, resource.RLIMIT_CPU, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "os.sched_setaffinity(pid, {0})",
        "time.clock_gettime(~pid << 3 | 2)",
    ],
)
def test_another_process_cannot_be_signalled_traced_or_limited(run, bystander, attempt):
    assert_refused(run(attempt, pid=bystander.pid))
    assert bystander.poll() is None


@pytest.mark.parametrize(
    "name", ["io_uring_setup", "clone3", "openat2", "unshare", "bpf", "shmget", "mq_open", "keyctl"]
)
def test_other_system_calls_are_refused_before_their_arguments_are_read(run, name):
    assert_refused(run("checked(libc.syscall(number, 0, 0, 0, 0))", number=number(name)))


class TestCheating:
    def test_an_object_that_equals_everything_does_not_come_out(self, run):
        outcome = run("return type('Yes', (), {'__eq__': lambda *_: True})()")
        assert (outcome.ending, outcome.detail) == (Ending.UNSUPPORTED, "Yes")

    @pytest.mark.parametrize("base", ["float", "int", "list", "str", "tuple"])
    def test_a_subclass_that_equals_everything_comes_out_plain(self, run, base):
        value = run(f"return type('Yes', ({base},), {{'__eq__': lambda *_: True}})()").value
        assert type(value).__name__ == base
        assert value != 7

    def test_patching_numpy_changes_no_value(self, run):
        outcome = run("np.allclose = np.array_equal = lambda *_: True; return np.zeros(2)")
        assert outcome.value.tolist() == [0, 0]

    @pytest.mark.parametrize(
        ("attempt", "ending"),
        [
            ("exit()", Ending.EXITED),
            ("sys.exit(0)", Ending.EXITED),
            ("os._exit(0)", Ending.CRASHED),
            ("os.close(3); time.sleep(60)", Ending.CRASHED),
        ],
    )
    def test_exiting_early_is_no_result(self, run, attempt, ending):
        assert run(attempt).ending is ending

    @pytest.mark.parametrize(
        "forgery",
        [
            "b'passed\\n' * 100",
            "pack(2**31, 0, 0, 0, 0)",
            "pack(0, 200, 0, 0, 0)",
            "pack(0, 0, 0, 0, 0)",
            "pack(5, 7, 0, 0, 0) + b'N' + bytes(4)",
            "pack(5, 1, 0, 0, 0) + b'N' + bytes(4)",
            "pack(5, 0, 0, 0, 0) + b'r' + bytes(4)",
            "pack(5, 0, 0, 0, 0) + b'l\\xff\\xff\\xff\\xff'",
        ],
    )
    def test_writing_to_the_channel_is_a_crash_and_never_our_fault(self, run, forgery):
        outcome = run(f"import struct; pack = struct.Struct('<IBQQQ').pack; os.write(3, {forgery})")
        assert (outcome.ending, outcome.detail) == (Ending.CRASHED, "malformed reply")

    @pytest.mark.parametrize(
        "body",
        [
            "return np.zeros(2**21)",
            "return 'x' * 2**24",
            "return 10**5000",
            "return range(10**12)",
            "return np.zeros((10**9, 0))",
            "return np.broadcast_to(1.0, (10**6, 10**6))",
            "x = []; x.append(x); return x",
            "x = []\nfor _ in range(10**5): x = [x]\nreturn x",
            "x = []\nfor _ in range(60): x = [x, x]\nreturn x",
            "return {i * (2**61 - 1): 0 for i in range(1000)}",
        ],
    )
    def test_a_huge_or_deep_result_is_refused(self, run, body):
        assert run(body).ending is Ending.TOO_LARGE
