"""An author's child outlives a submission, and must carry nothing that matters to the next."""

import os
import signal

import pytest
from msgspec.structs import replace

from grader.code.author import Author
from grader.sandbox import Sandbox
from tests.fixtures.daemons import is_gone, until

REMEMBERING = """
import os
seen = []
def check(returned, expected, x):
    seen.append(len(x))
    if len(x) == 3 and returned[0] != expected[0]:
        return f"{os.getpid()} has seen {sorted(set(seen))}"
"""


@pytest.fixture
def version(exercise):
    return exercise(checks=REMEMBERING)[1]


def objection(version, sandbox):
    """Checks the hidden case, and then the visible one on a result that is slightly off."""
    visible, hidden = version.cases
    with Author(version, sandbox) as author:
        assert author.objection(hidden, hidden.value) is None
        pid, _, seen = author.objection(visible, visible.value + 1e-12).split(maxsplit=2)
    return int(pid), seen


def test_it_is_kept_and_never_sees_a_hidden_case(version, sandbox):
    first, second = objection(version, sandbox), objection(version, sandbox)
    assert first == second
    assert first[1] == "seen [3]"


def test_it_is_not_shared_with_other_code(version, sandbox):
    other = replace(version, solution=version.solution + "\n# Another author's.")
    assert objection(version, sandbox)[0] != objection(other, sandbox)[0]


@pytest.mark.parametrize("victim", ["child", "server"])
def test_its_death_between_submissions_goes_unnoticed(version, victim):
    with Sandbox() as sandbox:
        pid, seen = objection(version, sandbox)
        os.kill(pid if victim == "child" else sandbox.pids[0], signal.SIGKILL)
        until(lambda: is_gone(pid))
        again = objection(version, sandbox)
    assert again[0] != pid
    assert again[1] == seen


def test_one_that_has_printed_much_is_replaced(exercise, sandbox):
    version = exercise(checks=REMEMBERING.replace("seen.append", "print('x' * 9000); seen.append"))[
        1
    ]
    assert objection(version, sandbox)[0] != objection(version, sandbox)[0]
