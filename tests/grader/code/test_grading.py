import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from grader import code
from grader.pictures import Bars, HeatMap, Scatter
from grader.report import Report

RIGHT = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2)\n"
SQUEEZED = RIGHT.replace("axis=2)", "axis=2).squeeze()")


def body(*lines):
    return "def sqdist(X, C):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.fixture
def hasty(built):
    version = built("sqdist")[1]
    return replace(version, settings=replace(version.settings, cpu_seconds=0.3))


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def sqdist(X): pass", "Keep the parameters as they are in the starter code."),
        (body("return (lambda a: a)(X, C)"), "Compare the call with that function's parameters."),
        (body("return X.sum(axis=2)"), "a table has only axes 0 and 1, and a vector only 0."),
        ("def sqdist(X, C):\nreturn X", "After a colon, indent the lines that belong to it."),
        (body("D = X") + "return D", "Indent the line, so that it is inside the function."),
    ],
)
def test_advice_fits_the_error(grade, source, advice):
    assert grade(source).message.endswith(advice)


def test_a_pass_has_full_marks_and_a_timing(grade):
    report = grade(f"print('loading')\n{RIGHT}\nif __name__ == '__main__':\n    1 / 0")
    assert (report.verdict, report.score, report.printed) == ("passed", 1, "loading\n")
    assert min(report.timing.learner, report.timing.reference) > 0
    assert report.cases[0].expected == "[[0.0, 9.0],\n [25.0, 16.0],\n [2.0, 5.0]]"


def test_the_score_is_the_share_of_the_weight(exercise, grade):
    report = grade("def softmax(x):\n    return np.exp(x) / np.exp(x).sum()", exercise()[1])
    assert (report.verdict, report.score) == ("wrong", 0.25)


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        ("def sqdist(X, C)\n    pass", "Python cannot read your code on line 1", 1),
        ("def sqdist(X, C):\n\tx = 1\n        return x", "spaces only", 3),
        (f"print 'a'\n{RIGHT}", "Did you mean print(...)?", 1),
        (f"import sklearn\n{RIGHT}", "does not allow scikit-learn", 1),
        (f"{RIGHT}\nprint(sqdist(X, C))", "Remove any demo lines", 4),
        (f"{RIGHT}\nn = input()", "nothing to read", 4),
        ("def sq_dist(X, C): pass", "Yours is called `sq_dist`", None),
        ('{\n "cells": [null]}', "This is a whole notebook", 2),
        ("numpy.seterr()", "NumPy is imported as `np`", 1),
        ("", "Define a function `sqdist(X, C)`", None),
        ("x = 1\0", "null bytes", None),
        ("#" * 100_001, "at most 100 kB", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_code_that_does_not_load_spends_no_attempt(grade, source, words, line):
    report = grade(source)
    assert (report.verdict, report.spends_attempt, report.line) == ("error", False, line)
    assert words in report.message and "?." not in report.message


@pytest.mark.parametrize(
    ("lines", "verdict", "words"),
    [
        (["return X - C"], "error", "Print the `.shape`"),
        (["while True: pass"], "timeout", "ran out of time on line 2"),
        (["return np.ones((10**5, 10**5))"], "memory", "MB of memory"),
        (["while True: print('x' * 9999)"], "output_limit", "printed too much"),
        (["raise SystemExit"], "error", "Use `return`"),
        (["import os", "os._exit(0)"], "error", "without a result"),
        (["return iter(X)"], "wrong", "cannot be compared"),
        (["pass"], "wrong", "returned `None`"),
        (["import scipy"], "error", "does not allow SciPy"),
    ],
)
def test_each_kind_of_failure_has_its_own_message(grade, hasty, lines, verdict, words):
    report = grade(body(*lines), hasty)
    assert (report.verdict, report.score, report.spends_attempt) == (verdict, 0, True)
    assert words in report.message


def test_an_endless_loop_is_run_once(grade, hasty):
    verdicts = [case.verdict for case in grade(body("while True: pass"), hasty).cases]
    assert verdicts == ["timeout"] + ["skipped"] * (len(hasty.cases) - 1)


def test_a_traceback_has_the_learners_lines_only(grade):
    report = grade("def mean(X):\n    return np.mean(X, axis=5)\n" + body("return mean(X)"))
    assert report.traceback.splitlines()[:4] == [
        "Line 4, in sqdist",
        "    return mean(X)",
        "Line 2, in mean",
        "    return np.mean(X, axis=5)",
    ]
    assert "numpy/" not in report.traceback


@pytest.mark.parametrize(
    "source",
    [
        "\ufeff" + RIGHT.replace("\n", "\r\n"),
        RIGHT.replace("    ", "\t"),
        RIGHT.replace("X", "données"),
        RIGHT.replace(" ", "\u00a0").replace("-", "−") + "NAME = “x”",
        f"Here it is:\n```python\n{RIGHT}```\nThat's all.",
        ">>> " + RIGHT.replace("\n", "\n... ") + "\n>>> 1 + 1\n2",
        "%matplotlib inline\n!pip install numpy\n" + RIGHT,
        "    " + RIGHT.replace("\n", "\n    "),
        RIGHT + "NOTE = 'it’s “fine”'",
    ],
)
def test_untidy_source_gives_the_clean_result(grade, source):
    assert grade(source).verdict == "passed"


@pytest.mark.parametrize(
    "value",
    [
        "10 ** 400",
        "[10 ** 400, 1]",
        "{1: {2}}, b'x'",
        "'\\ud800', 'text'",
        "np.empty((0, 3)), []",
        "np.full(len(X), np.inf), np.nan",
        "np.full(len(X), 1e308), -1e308",
        "np.arange(len(X)) * 2.0 ** 70, 1j",
        "[[1], [2, 3]], None",
        "np.array(['a'] * len(X)), np.array('b')",
        "np.full((len(X), len(X)), np.nan)",
        "np.zeros(10 ** 6)",
    ],
)
@pytest.mark.parametrize("slug", ["sqdist", "lloyd", "kpp_seeds", "silhouette"])
def test_no_returned_value_causes_a_fault(grade, slug, value):
    report = grade(f"def {slug}(X, *rest):\n    return {value}", slug)
    assert report.verdict == "wrong"
    assert msgspec.json.decode(msgspec.json.encode(report), type=Report) == report


def test_nothing_of_a_hidden_case_is_shown(exercise, grade):
    _, version = exercise(
        cases="def probes(rng):\n    yield from ((rng.random(n),) for n in (4, 5))"
    )
    secret = f"{version.hidden[0].inputs[0][0]:.3f}"[:-1]
    source = (
        "seen = []\ndef softmax(x):\n    seen.append(x.tolist())\n    print(seen)\n"
        "    if len(x) > 3:\n        raise ValueError(seen)\n    return np.exp(x) / np.exp(x).sum()"
    )
    report = grade(source, version)
    assert report.counterexample.printed
    assert secret not in msgspec.json.encode(report).decode()
    assert msgspec.to_builtins(report.cases[1]) == {
        "name": "Case 2",
        "hidden": True,
        "verdict": "wrong",
    }


def test_a_run_says_nothing_of_hidden_cases(built, runtime):
    report = code.run(built("sqdist")[1], SQUEEZED.replace("return", "print(1); return"), runtime)
    assert (report.verdict, report.score, report.counterexample) == ("passed", 0, None)
    assert "hidden cases were not run" in report.message
    assert [(case.hidden, case.printed) for case in report.cases] == [(False, "1\n")] * 2


def test_a_counterexample_is_small_and_really_fails(grade):
    source = body("return ((X[:, None, :3] - C[:, :3]) ** 2).sum(axis=2)")
    example = grade(source).counterexample
    X, C = (np.array(eval(text)) for _, text in example.inputs)
    assert X.shape == C.shape == (1, 4)
    assert eval(example.expected)[0][0] == pytest.approx(((X - C) ** 2).sum())
    assert example.returned != example.expected


def test_counterexamples_can_be_turned_off(built, grade):
    version = built("sqdist")[1]
    off = replace(version, settings=replace(version.settings, counterexamples=False))
    assert grade(SQUEEZED).counterexample
    for report in (grade(SQUEEZED, counterexample=False), grade(SQUEEZED, off)):
        assert (report.counterexample, report.mistake) == (None, "squeezed")


def test_behaviour_groups_by_results_not_by_code(grade):
    cubes = grade(body("return (abs(X[:, None] - C) ** 5).sum(2)"))
    loops = grade(body("return [[sum(abs(x - c) ** 5) for c in C] for x in X]"))
    other = grade(body("return (abs(X[:, None] - C) ** 6).sum(2)"))
    assert cubes.mistake is None
    assert cubes.behaviour == loops.behaviour != other.behaviour


@pytest.mark.parametrize(
    ("slug", "mistake", "kinds"),
    [
        ("sqdist", "root_taken", [HeatMap]),
        ("lloyd", "one_round", [Scatter, Scatter]),
        ("kpp_seeds", "distance_not_squared", [Bars]),
    ],
)
def test_feedback_draws_what_went_wrong(built, grade, slug, mistake, kinds):
    source = next(each.source for each in built(slug)[1].mistakes if each.id == mistake)
    pictures = next(case.pictures for case in grade(source, slug).cases if case.pictures)
    assert [type(picture) for picture in pictures] == kinds
    assert all(picture.alt for picture in pictures)


def test_printing_is_silenced_wherever_it_would_not_be_shown(grade):
    flood = "if len(X) > 1000: print('x' * 40_000_000)"
    assert grade(body(flood, "return ((X[:, None] - C) ** 2).sum(axis=2)")).verdict == "passed"
    report = grade(SQUEEZED.replace("    return", "    print('rows:', len(X))\n    return"))
    assert report.cases[0].printed == "rows: 3\n"
    assert report.counterexample.printed.startswith("rows: ")


def test_rounding_dust_is_shown_as_zero(grade):
    returned = grade(
        body("import numpy as np", "return np.array([[1e-16, -0.0], [5, np.inf], [1e-9, 1]])")
    )
    assert returned.cases[0].returned == "[[0.0, 0.0],\n [5.0, inf],\n [1e-09, 1.0]]"


@pytest.mark.parametrize(("middle", "blamed"), [("np.sin(x[1:])", False), ("x[1:] * np.nan", True)])
def test_nan_is_blamed_only_where_none_is_expected(grade, exercise, middle, blamed):
    source = "import numpy as np\ndef steps(x):\n    return np.r_[np.nan, {}]"
    manifest = '[[code.cases]]\narguments = "np.array([1.0, 4, 9, 11])"'
    _, built = exercise(manifest, solution=source.format("np.diff(x)"))
    report = grade(source.format(middle), built)
    assert (report.verdict, report.mistake == "nan") == ("wrong", blamed)


@pytest.mark.parametrize("skipped", range(4))
def test_a_coin_from_elsewhere_does_not_pass_by_luck(grade, exercise, skipped):
    manifest = '[code]\nrandom = true\n[[code.cases]]\narguments = "rng(0)"'
    _, built = exercise(manifest, solution="def toss(rng):\n    return rng.integers(2)")
    assert grade("def toss(rng):\n    return int(rng.random() < 0.5)", built).verdict == "passed"
    source = f"np.random.random({skipped})\ndef toss(rng):\n    return np.random.randint(2)"
    report = grade(source, built)
    assert (report.verdict, report.mistake) == ("wrong", "nondeterministic")
