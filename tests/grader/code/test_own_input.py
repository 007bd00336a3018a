import numpy as np
import pytest
from msgspec.structs import replace

from grader import code


@pytest.mark.parametrize("slug", ["sqdist", "lloyd", "kpp_seeds", "silhouette"])
def test_the_example_inputs_work(built, runtime, slug):
    version = built(slug)[1]
    report = code.try_input(version, version.solution, code.example_inputs(version), runtime)
    assert (report.verdict, report.score, report.spends_attempt) == ("passed", 0, False)


def test_expected_stands_beside_returned(built, runtime):
    source = "def sqdist(X, C):\n    print(X.dtype)\n    return abs(X - C.T)"
    (case,) = code.try_input(
        built("sqdist")[1], source, ["[[4]]", "np.ones((1, 1))"], runtime
    ).cases
    assert (case.verdict, case.expected, case.returned) == ("wrong", "[[9.0]]", "[[3.0]]")
    assert case.printed == "float64\n"


def test_an_array_may_be_pasted_as_it_was_printed(built, runtime):
    version, printed = built("sqdist")[1], str(np.array([[1.0, -2.0], [0.5, 0.0]]))
    (case,) = code.try_input(version, version.solution, [printed, "[[0 0]]"], runtime).cases
    assert "".join(case.expected.split()) == "[[5.0],[0.25]]"


def test_an_input_may_have_to_raise(built, runtime):
    version = built("silhouette")[1]
    (case,) = code.try_input(version, version.solution, ["[[1], [2]]", "[0, 0]"], runtime).cases
    assert (case.verdict, case.expected) == ("passed", "raises ValueError")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["[[1; 2]]", "1", "0"], "`X` cannot be read"),
        (["[1, 2]", "1", "0"], "2-dimensional array"),
        (["[[1], [2, 3]]", "1", "0"], "2-dimensional array"),
        (["[[1], [2]]", "1.5", "0"], "whole numbers"),
        (["[[1], [2]]", " ", "0"], "Give a value for `k`"),
        (["[[1], [2]]"], "Give a value for each"),
        (["[[1], [2]]", "3", "0"], "from 1 to n"),
        (["[[1], [1], [1]]", "2", "0"], "equally near"),
        (["rng(0)", "1", "0"], "cannot be read"),
        (["np.ones((9999, 2))", "1", "0"], "too large"),
    ],
)
def test_an_invalid_input_is_refused(built, runtime, arguments, words):
    version = built("lloyd")[1]
    report = code.try_input(version, version.solution, arguments, runtime)
    assert (report.verdict, report.cases) == ("error", ())
    assert words in report.message


def test_own_input_can_be_turned_off(built, runtime):
    version = built("sqdist")[1]
    off = replace(version, settings=replace(version.settings, own_input=False))
    assert "does not let you" in code.try_input(off, "", ["[[1]]", "[[1]]"], runtime).message


def test_a_function_can_be_called_on_plain_values(built, runtime):
    version = built("sqdist")[1]
    with code.calling(version, "def sqdist(X, C):\n    return X[C]", runtime) as function:
        assert function(np.array([5, 6]), 1) == 6
        with pytest.raises(code.CallFailed, match="`IndexError` on line 2"):
            function(np.array([5, 6]), 2)
    with pytest.raises(code.CallFailed, match="cannot read"), code.calling(version, "(", runtime):
        pass
