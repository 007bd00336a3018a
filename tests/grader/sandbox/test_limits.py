import os
import signal
import struct
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from grader.sandbox import Call, Ending, encode

DEAF = "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())"


@pytest.mark.parametrize(
    "loop", ["while True: pass", "sum(range(10**12))", "import re; re.match('(a*)*b', 'a' * 99)"]
)
def test_an_endless_call_is_stopped_at_its_line(run, loop):
    outcome = run(f"print('starting')\n{loop}", limits={"cpu_seconds": 0.1})
    assert (outcome.ending, outcome.printed) == (Ending.TIMEOUT, "starting\n")
    assert outcome.line in {3, None}  # a starved child may be gone before it can say
    assert outcome.cpu_seconds > 0.09


@pytest.mark.parametrize(
    "body",
    [
        f"{DEAF}\nwhile True: pass",
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "time.thread_time_ns = lambda: 0\nwhile True: pass",
        "os.write(3, bytes([0, 0, 1, 0]) + bytes(25))\nwhile True: os.write(3, b'x'); 9**9999",
    ],
)
def test_the_cpu_limit_cannot_be_evaded(run, body):
    assert run(body, limits={"cpu_seconds": 0.1}).ending is Ending.TIMEOUT


@pytest.mark.parametrize(
    "body",
    [
        "time.sleep(600)",
        f"{DEAF}; time.sleep(600)",
        "while True: time.sleep(0.002)",
        "os.read(3, 1)",
        "import threading; lock = threading.Lock(); lock.acquire(); lock.acquire()",
        "os.write(3, bytes([0, 0, 1, 0]) + bytes(25))\nwhile os.write(3, b'x'): time.sleep(0.004)",
    ],
)
def test_a_sleeper_is_stopped(run, body):
    outcome = run(body, limits={"idle_seconds": 0.1})
    assert (outcome.ending, outcome.detail) == (Ending.TIMEOUT, "idle")


BUSY = """
def busy(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
    return seconds
"""


def test_waiting_for_a_core_or_for_the_host_is_not_idling(start):
    child = start(BUSY, idle_seconds=0.001)
    core = {min(os.sched_getaffinity(0))}
    with ExitStack() as stack:
        for _ in range(2):
            rival = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(rival.kill)
            os.sched_setaffinity(rival.pid, core)
        os.sched_setaffinity(child.pid, core)
        assert all(child.call("busy", 0.012, cpu_seconds=0.05).ok for _ in range(15))


def test_each_call_has_its_own_budget_and_a_hang_keeps_the_finished_ones(start):
    child = start(BUSY)
    outcomes = child.calls(Call("busy", (s,), cpu_seconds=0.08) for s in (0.05, 0.05, 99, 0))
    assert [outcome.ending for outcome in outcomes] == [Ending.RETURNED] * 2 + [Ending.TIMEOUT] * 2
    assert not child.alive


def test_a_call_is_judged_the_same_when_the_host_reads_late(start):
    child = start(f"{BUSY}\ndef done(): os._exit(0)")
    outcomes = child.calls(
        [*(Call("busy", (s,), cpu_seconds=0.05) for s in (0, 0.1)), Call("done")]
    )
    while "zombie" not in Path(f"/proc/{child.pid}/status").read_text():
        os.sched_yield()
    assert [next(outcomes).ending, next(outcomes).ending] == [Ending.RETURNED, Ending.TIMEOUT]


def test_calls_share_the_child_s_budget(start):
    child = start(BUSY, cpu_seconds=0.15)
    assert [child.call("busy", 0.1).ending for _ in range(2)] == [Ending.RETURNED, Ending.TIMEOUT]


def test_reading_a_costly_forgery_is_charged_to_the_child(start):
    body = bytes(encode([None] * 400_000))
    reply = struct.pack("<IBQQQ", len(body), 0, 0, 0, 0) + body
    child = start("def f(reply):\n while True: os.write(3, reply)", cpu_seconds=0.1)
    *_, last = child.calls([Call("f", (reply,)), *[Call("f")] * 100])
    assert last.ending is Ending.TIMEOUT


def test_a_long_job_gives_way_to_others(start):
    child = start(BUSY)
    before = os.getpriority(os.PRIO_PROCESS, child.pid)
    child.call("busy", 0.01)
    assert os.getpriority(os.PRIO_PROCESS, child.pid) == before
    child.call("busy", 0.25)
    assert os.getpriority(os.PRIO_PROCESS, child.pid) == min(before + 12, 19)


@pytest.mark.parametrize(
    "body",
    [
        "np.ones((10**5, 10**5))",
        "x = []\nwhile True: x.append(np.ones(1000))",
        "x = []\nwhile True: x.append([len(x)])",
        "global x; x = None\nwhile True: x = (x, 1)",
    ],
)
def test_a_memory_hog_is_told_so(run, body):
    assert run(body, limits={"memory_bytes": 2**24}).ending is Ending.MEMORY


def test_the_memory_limit_is_on_top_of_the_interpreter_s_own(run):
    body = "x = np.ones((600, 600)); return len(bytes(20 * 2**20)), (x @ x)[0, 0]"
    assert run(body, limits={"memory_bytes": 2**25}).value == (20 * 2**20, 600)


@pytest.mark.parametrize(
    "body",
    [
        "while True: print('spam' * 100)",
        "while True: os.write(2, b'spam' * 100)",
        "while True:\n try: print('spam' * 100)\n except OSError: pass",
    ],
)
def test_a_flood_is_stopped(run, body):
    outcome = run(body, limits={"printed_bytes": 2**18, "cpu_seconds": 0.2, "kept_bytes": 100})
    assert outcome.ending is Ending.OUTPUT_LIMIT
    assert outcome.printed.startswith("spam") and len(outcome.printed) < 200


def test_megabytes_of_debugging_change_nothing(run):
    outcome = run("for i in range(50_000): print(i, 'x' * 100)\nprint('last'); return 1")
    assert outcome.value == 1
    assert outcome.printed.startswith("0 xxx") and outcome.printed.endswith("last\n")
    assert "left out" in outcome.printed and len(outcome.printed) < 8100


def test_a_crash_names_its_cause_and_line(run):
    outcome = run("print('before')\nctypes.string_at(0)")
    assert (outcome.ending, outcome.detail) == (Ending.CRASHED, "Segmentation fault")
    assert (outcome.line, outcome.printed) == (3, "before\n")


def test_a_stopped_child_counts_as_idle(start):
    child = start(BUSY, idle_seconds=0.05)
    os.kill(child.pid, signal.SIGSTOP)
    assert child.call("busy", 0).ending is Ending.TIMEOUT
