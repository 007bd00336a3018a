"""What a submission can find in its memory, or get out through a report."""

import os
import re
import zlib
from pathlib import Path

import pytest

from grader import kinds
from grader.folder import Kind
from grader.report import Verdict
from grader.sandbox import Limits, Sandbox

SPY = """
import sys, zlib
import numpy as np

seen = []

def sqdist(X, C):
    seen.append(10**10 + zlib.crc32(X.tobytes() + C.tobytes()))
    if seen[-1] in {spared}:
        return ((X[:, None] - C) ** 2).sum(axis=2)
    {leak}
"""


def mark(trial):
    """What the spy makes of this input."""
    return 10**10 + zlib.crc32(b"".join(array.tobytes() for array in trial.inputs))


@pytest.mark.parametrize(
    "leak",
    [
        "print(seen[::-1])",
        "print(seen[::-1], file=sys.stderr); sys.exit(str(seen[::-1]))",
        "raise ValueError(seen[::-1])",
        "return str(seen[-1])",
        "return type(str(seen[::-1]), (), {})()",
    ],
)
@pytest.mark.parametrize("passes_visible", [False, True])
def test_no_hidden_input_reaches_the_report(built, runtime, leak, passes_visible):
    _, exercise = built("sqdist")
    spared = [mark(case) for case in exercise.visible if passes_visible]
    answer = kinds.Answer(SPY.format(spared=spared, leak=leak))
    report = kinds.grade(Kind.CODE, exercise, answer, runtime)
    leaked = set(map(int, re.findall(r"\b1\d{10}\b", repr(report))))
    assert report.verdict is not Verdict.PASSED
    assert not leaked & set(map(mark, exercise.hidden))
    if leak.startswith("raise"):
        assert leaked  # the spy works, on inputs that may be shown


def test_no_expected_value_is_in_the_child_s_memory(built, runtime, monkeypatch):
    _, exercise = built("sqdist")
    case = max(exercise.hidden, key=lambda case: len(case.expected))
    found = []
    start = Sandbox.start

    def start_and_search_before_closing(self, packages, limits):
        child = start(self, packages, limits)
        close = child.close

        def search():
            needles = case.arguments[0][-64:], case.expected[-64:]
            found.append([found_in_memory(child.pid, needle) for needle in needles])
            close()

        child.close = search
        return child

    monkeypatch.setattr(Sandbox, "start", start_and_search_before_closing)
    hoarder = kinds.Answer("kept = []\ndef sqdist(X, C): kept.append(X)")
    kinds.grade(Kind.CODE, exercise, hoarder, runtime)
    assert found[0] == [True, False]


def test_the_environment_does_not_reach_a_child(monkeypatch):
    monkeypatch.setenv("CENTROID_SECRET_KEY", "hunter2")
    with Sandbox() as sandbox, sandbox.start((), Limits()) as child:
        child.load("import os\ndef f(): return dict(os.environ)")
        assert child.call("f").value == {"LOKY_MAX_CPU_COUNT": "1"}
        assert not found_in_memory(child.pid, b"hunter2")


def found_in_memory(pid, needle):
    """Looks from outside, so it sees all that the child could."""
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            if line.split()[1].startswith("rw"):
                start, end = (int(address, 16) for address in line.split()[0].split("-"))
                if needle in os.pread(memory.fileno(), end - start, start):
                    return True
    return False


def test_an_earlier_job_is_in_no_later_child_s_memory(start):
    first = start("def f(x):\n print(x)\n return 'earlier-source'")
    first.call("f", "earlier-input")
    assert found_in_memory(first.pid, b"earlier-source")
    first.close()
    later = [start() for _ in range(6)][-1]  # past those that were forked beforehand
    assert not found_in_memory(later.pid, b"earlier-source")
    assert not found_in_memory(later.pid, b"earlier-input")
