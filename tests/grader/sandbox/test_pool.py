import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main
from grader.sandbox import (
    Call,
    Limits,
    Sandbox,
    SandboxFault,
    SandboxUnavailable,
    packages,
    pool,
    server,
    support,
    syscalls,
)
from tests.fixtures.daemons import is_gone, until


def double(sandbox, n):
    with sandbox.start((), Limits()) as child:
        child.load("def f(n): return 2 * n")
        return child.call("f", n).value


def test_nothing_starts_or_is_imported_until_it_is_needed():
    script = (
        "import sys; from grader.sandbox import Sandbox; assert not Sandbox().pids;"
        "assert not {'numpy', 'landlock', 'pyseccomp', 'resource'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_threads_share_a_sandbox_and_nothing_leaks():
    def descriptors(pid):
        return len(list(Path(f"/proc/{pid}/fd").iterdir()))

    with Sandbox() as sandbox, ThreadPoolExecutor(8) as threads:
        double(sandbox, 0)
        before = descriptors(os.getpid())
        assert list(threads.map(double, [sandbox] * 60, range(60))) == list(range(0, 120, 2))
        assert descriptors(os.getpid()) <= before
        (pid,) = sandbox.pids
        children = Path(f"/proc/{pid}/task/{pid}/children")
        until(lambda: double(sandbox, 1) and len(children.read_text().split()) < 8)
        assert descriptors(pid) < 10
    assert is_gone(pid)


def test_a_dead_server_is_replaced_unnoticed():
    with Sandbox() as sandbox:
        assert double(sandbox, 1) == 2
        os.kill(*sandbox.pids, signal.SIGKILL)
        assert double(sandbox, 2) == 4


def test_a_job_survives_one_death_of_its_server_and_a_second_is_our_fault():
    def kill_server():
        os.kill(*sandbox.pids, signal.SIGKILL)
        until(lambda: is_gone(child.pid))

    with Sandbox() as sandbox, sandbox.start((), Limits()) as child:
        child.load("seen = []\ndef f(n): seen.append(n); return seen")
        child.call("f", 1)
        kill_server()
        outcomes = child.calls([Call("f", (2,)), Call("f", (3,))])
        assert [outcome.value for outcome in outcomes] == [[1, 2], [1, 2, 3]]
        kill_server()
        with pytest.raises(SandboxFault):
            child.call("f", 4)


def test_a_server_outlives_the_thread_that_started_it():
    with Sandbox() as sandbox:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(double, sandbox, 1).result()
        pids = sandbox.pids
        assert (double(sandbox, 2), sandbox.pids) == (4, pids)


def test_a_child_killed_from_outside_is_not_blamed(sandbox):
    with sandbox.start((), Limits()) as child:
        child.load("def f(n): return 2 * n")
        os.kill(child.pid, signal.SIGKILL)
        assert child.call("f", 4).value == 8


def test_everything_dies_with_the_host():
    script = """
import sys
from grader.sandbox import *
sandbox = Sandbox()
child = sandbox.start((), Limits())
child.load("from time import sleep")
child.calls([Call("sleep", (100,))])
print(child.pid, *sandbox.pids, flush=True)
sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as host:
        child, fork_server = map(int, host.stdout.readline().split())
        host.kill()
    until(lambda: is_gone(child) and is_gone(fork_server))


def test_an_idle_heavy_server_is_retired_but_not_a_busy_one(monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.05)
    with Sandbox() as sandbox:
        sandbox.warm()
        light = sandbox.pids
        with sandbox.start({"pandas"}, Limits()) as child:
            assert child.load("import time, pandas; time.sleep(0.2)").ok
        until(lambda: sandbox.pids == light)


def test_only_a_few_heavy_servers_are_kept():
    with Sandbox() as sandbox:
        for allowed in ({"scipy"}, {"pandas"}, {"sklearn"}, ()):
            sandbox.warm(allowed)
        assert len(sandbox.pids) == pool.MAX_HEAVY + 1


def test_a_server_that_cannot_start_says_why(monkeypatch):
    monkeypatch.setattr(server, "BOOT", "raise SystemExit('no such library')")
    with Sandbox() as sandbox, pytest.raises(SandboxFault, match="no such library"):
        double(sandbox, 1)


def test_a_child_that_cannot_confine_itself_runs_nothing(monkeypatch):
    monkeypatch.setattr(syscalls, "program", lambda: b"")
    with Sandbox() as sandbox, pytest.raises(SandboxFault, match="Invalid argument"):
        double(sandbox, 1)


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setattr(packages, "origin", lambda name: None)
    with pytest.raises(SandboxUnavailable, match="pip install numpy pandas"):
        Sandbox().start({"pandas"}, Limits())


@pytest.fixture
def without_landlock(monkeypatch):
    monkeypatch.setattr(support, "landlock_abi", lambda: -1)
    support.unavailable_reason.cache_clear()
    yield
    support.unavailable_reason.cache_clear()


def test_there_is_no_unconfined_mode(without_landlock):
    with pytest.raises(SandboxUnavailable, match="Landlock"):
        double(Sandbox(), 1)
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1 and "5.13" in result.output


def test_doctor_finds_every_guard_active():
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 0 and "all active" in result.output


def test_doctor_notices_a_missing_guard(monkeypatch):
    allow_everything = b"\x06\0\0\0\0\0\xff\x7f"
    monkeypatch.setattr(syscalls, "program", lambda: allow_everything)
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1
    assert "FAILED  The network cannot be reached" in result.output
    assert "ok      Files cannot be read" in result.output


def test_a_default_socket_timeout_crashes_no_child():
    socket.setdefaulttimeout(5)
    try:
        with Sandbox() as sandbox, sandbox.start((), Limits()) as child:
            time.sleep(0.2)  # so that the child finds its channel empty
            assert child.load("").ok
    finally:
        socket.setdefaulttimeout(None)
