import io
import re
from pathlib import Path

import numpy as np
import pytest

from grader import code
from grader.folder import BrokenExercise
from grader.sandbox import decode

ONE_CASE = '[[code.cases]]\narguments = "{}"\n'
DOCS = Path(__file__).parents[3] / "docs/reference/code-exercises.md"


def problems(folder, built, runtime):
    findings = code.validate(folder, built, runtime, lambda label, share: None)
    return [finding.message for finding in findings if finding.blocks]


def test_the_documented_example_is_complete(exercise, runtime):
    solution, manifest = re.findall(r"```(?:python|toml)\n(.*?)```", DOCS.read_text(), re.S)[:2]
    folder, built = exercise(manifest.split("\n", 2)[2], solution=solution)
    assert problems(folder, built, runtime) == []
    assert (built.function, built.parameters) == ("softmax", ("x",))
    assert "def softmax(x):" in built.starter
    assert "exp" not in built.starter
    assert ("Cases", "1 visible and 1 hidden") in code.rules(built)


def test_cases_can_use_files_data_sets_and_their_own_functions(exercise):
    saved = io.BytesIO()
    np.save(saved, [7.0, 8.0])
    expressions = [
        "data('a.csv')[0]",
        "data('b.npy')",
        "reference.datasets.six_points().X[3]",
        "two()",
    ]
    _, built = exercise(
        "".join(map(ONE_CASE.format, expressions)),
        cases="import numpy as np\ndef two(): return np.ones(2)",
        data={"a.csv": "x;y\n1,5;2\n", "b.npy": saved.getvalue(), "unused.csv": "a"},
    )
    assert [case.inputs[0].tolist() for case in built.cases] == [[1.5, 2], [7, 8], [8, 8], [1, 1]]


def test_a_case_can_work_out_a_files_name_and_change_its_own_copy(exercise):
    expressions = ["data('day%d.csv' % 1)[0].__imul__(2)", "data('./' + 'day1' + '.csv')[0]"]
    _, built = exercise("".join(map(ONE_CASE.format, expressions)), data={"day1.csv": "1,2\n3,4"})
    assert [case.inputs[0].tolist() for case in built.cases] == [[2, 4], [1, 2]]


@pytest.mark.parametrize(
    ("manifest", "files", "words"),
    [
        ("", {}, "missing required field `cases`"),
        (ONE_CASE.format("nothing"), {}, "“Case 1” could not be computed: NameError"),
        (ONE_CASE.format("data('typo.csv')"), {}, "has no .csv, .tsv or .npy file named"),
        (ONE_CASE.format("data('a.csv')"), {"data": {"a.csv": "a"}}, "“Case 1”.* a.csv: "),
        (ONE_CASE.format("rng([1, 2])"), {}, "one integer as its seed"),
        (ONE_CASE.format("[1]"), {}, "cannot handle this input"),
        (ONE_CASE.format("1, 2"), {}, "more arguments"),
        (ONE_CASE.format("np.ones(2)") + "hidden = true", {}, "must be visible"),
        (ONE_CASE.format("np.ones(2)") + "raises = 'KeyError'", {}, "does not raise"),
        (ONE_CASE.format("np.ones(2)") + "sample = true", {}, "sampled case needs"),
        (ONE_CASE.format("np.ones(2)"), {"checks": "import nothing"}, "checks.py does not load"),
        (ONE_CASE.format("np.ones(2)"), {"symptoms": "1 / 0"}, "symptoms.py does not load"),
        (ONE_CASE.format("y=1"), {}, r"`y=` has no place.* order \(x\)"),
        (ONE_CASE.format("np.sin"), {}, "can be passed or returned, not a `ufunc`"),
        (ONE_CASE.format("S"), {"cases": "import pandas\nS = pandas.Series([1])"}, "bare array"),
        (ONE_CASE.format("1"), {"cases": "def probes(rng): yield rng.random(2)"}, "is a tuple"),
        (ONE_CASE.format("1"), {"solution": "N = M\ndef f(x): pass"}, "not load .NameError"),
        (ONE_CASE.format("1"), {"solution": "import scipy\ndef f(x): pass"}, 'Add "scipy" to'),
        (ONE_CASE.format("np.ones(2)"), {"solution": "def f(:"}, "solution.py, line 1"),
        (ONE_CASE.format("np.ones(2)"), {"solution": "x = 1"}, "must define the function"),
        (ONE_CASE.format("np.ones(2)"), {"solution": "import reference.lloyd"}, "each name itself"),
        (ONE_CASE.format("np.ones(2)"), {"mistakes__a": "x = 1"}, "docstring"),
        (ONE_CASE.format("np.ones(2)"), {"checks": "def valid(x): return 'A tie.'"}, "A tie."),
        (ONE_CASE.format("np.ones(2)"), {"checks": "def check(*_): 1 / 0"}, "`check` failed"),
    ],
)
def test_a_broken_folder_says_why(exercise, manifest, files, words):
    with pytest.raises(BrokenExercise, match=words):
        exercise(manifest, **files)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (
            {"starter": "def softmax(x):\n    e = np.exp(x - max(x))\n    return e / sum(e)"},
            "already passes",
        ),
        ({"starter": "def other(x): pass"}, "does not load"),
        ({"right__naive": "def softmax(x): return np.exp(x) / np.exp(x).sum()"}, "fails “Case 2”"),
        ({"mistakes__none": '"Wrong."\nUNUSED = 1'}, "passes. Add a case"),
        (
            {"mistakes__naive": '"Big."\ndef softmax(x): return np.exp(x) / np.exp(x).sum()'},
            "as nothing",
        ),
        ({"solution": "def f(x): return np.random.default_rng().random()"}, "does not pass"),
        ({"solution": "def f(x): return 1 + 1e-7 * np.random.random()"}, "varying results"),
        ({"data": {"statement.md": " "}}, "statement.md"),
    ],
)
def test_validation_blocks_a_faulty_exercise(exercise, runtime, files, words):
    (problem,) = problems(*exercise(**files), runtime)
    assert words in problem


def test_a_folder_can_be_written_as_python_usually_is(exercise):
    _, built = exercise(
        ONE_CASE.format("scale=3, A=np.eye(1)")
        + ONE_CASE.format("np.zeros((1, 1))")
        + "raises = 'np.linalg.LinAlgError'",
        solution="def f(A, scale=1): return np.linalg.inv(A) * scale",
        data={"mistakes/__init__.py": "", "right/__init__.py": ""},
    )
    assert (built.cases[0].value.tolist(), built.exceptions) == ([[3]], ["LinAlgError"])
    assert not (built.mistakes or built.alternatives)


def test_the_starter_has_what_its_defaults_need(exercise):
    solution = "import numpy as np\nK = 2\nSECRET = 3\ndef f(x, k=K, top=np.inf): return SECRET"
    assert exercise(solution=solution)[1].starter == (
        "import numpy as np\n\nK = 2\n\n\n"
        "def f(x, k=K, top=np.inf):\n    # Your code here.\n    pass\n"
    )


def test_a_random_function_can_return_text(exercise, grade):
    _, built = exercise(
        "[code]\nrandom = true\n" + ONE_CASE.format("list('abcdef'), rng(0)") + "sample = true",
        solution="def pick(names, rng): return rng.choice(names)",
    )
    sources = [f"def pick(names, rng): return names[int({n} * rng.random())]" for n in (6, 5)]
    assert [grade(source, built).verdict for source in sources] == ["passed", "wrong"]
    assert ("Result", "Text") in code.rules(built)


@pytest.mark.parametrize(
    ("result", "rule"), [("str(n)", "Exactly the expected text"), ("[n**9]", "must be exact")]
)
def test_the_rules_suit_the_result(exercise, result, rule):
    _, built = exercise(ONE_CASE.format("7"), solution=f"def f(n): return {result}")
    assert dict(code.rules(built))["Result"].endswith(rule)


def test_surviving_mutants_are_advice(exercise, runtime):
    folder, built = exercise(solution="def f(x):\n    return x.sum() if len(x) < 50 else 0")
    findings = [each for each in code.validate(folder, built, runtime, print) if not each.ok]
    assert all(finding.advisory for finding in findings)
    assert any("else 1`" in finding.message for finding in findings)


def test_an_authors_check_decides_quality(exercise, grade):
    _, built = exercise(
        "[[code.returns]]\ncheck = 'shape'\n" + ONE_CASE.format("np.array([5.0, 1, 1.005])"),
        solution="def cheapest(x): return x.argmin()",
        checks='def check(i, j, x):\n    "Within 1%."\n    return bool(x[i] <= 1.01 * x[j])',
    )
    verdicts = [grade(f"def cheapest(x): return {i}", built).verdict for i in (1, 2.0, 0, 99, 0.5)]
    assert verdicts == ["passed", "passed", "wrong", "wrong", "wrong"]
    assert ("Also checked", "Within 1%.") in code.rules(built)


def test_probes_are_valid_unscored_and_agreed_on(exercise):
    _, built = exercise(
        ONE_CASE.format("[1, 2]"),
        solution="def best(x): return x.index(max(x))",
        right__last="def best(x): return len(x) - 1 - x[::-1].index(max(x))",
        checks="def valid(x): return min(x) >= 0",
        cases="def probes(rng): return [([1, 2],), ([3, 3],), ([-1, 0],), ([],), ([4, 2],)]",
    )
    assert [probe.inputs for probe in built.probes] == [[[4, 2]]]


def test_probabilities_are_exact(built):
    example = built("kpp_seeds")[1].cases[0]
    found = {tuple(decode(value).ravel()): 3 * share for value, share in example.chances}
    table = {(0, 1): 0.1, (0, 3): 0.9, (1, 0): 0.2, (1, 3): 0.8, (3, 0): 9 / 13, (3, 1): 4 / 13}
    assert found == pytest.approx(table)


def test_a_mistake_that_draws_real_numbers_is_recognised(exercise, grade):
    _, built = exercise(
        "[code]\nrandom = true\n" + ONE_CASE.format("4, rng(0)") + "sample = true",
        solution="def die(n, rng): return rng.permutation(n)[0]",
        mistakes__rounded='"Ends."\ndef die(n, rng): return round(rng.random() * (n - 1))',
    )
    assert grade("def die(n, rng): return rng.random(n).argmax()", built).verdict == "passed"
    assert grade("def die(n, g): return (g.integers(6) + 1) // 2", built).mistake == "rounded"


def test_memory_can_be_the_point_of_an_exercise(exercise, grade):
    greedy = "def spread(x): return np.abs(x[:, None] - x).max()"
    _, built = exercise(
        "[code]\nmemory_mb = 32\n" + ONE_CASE.format("rng(0).random(5000)"),
        solution="def spread(x): return np.ptp(x)",
        mistakes__all_pairs=f'"Too big."\n{greedy}',
    )
    report = grade(greedy, built)
    assert (report.verdict, report.mistake) == ("memory", "all_pairs")
    assert report.cases[0].inputs[0][1].endswith("# shape (5000,)")


def test_labels_under_an_authors_check_are_drawn_and_recognised(exercise, grade):
    _, built = exercise(
        "[[code.returns]]\ncheck = 'shape'\ngroups = true\n"
        + ONE_CASE.format("np.array([[0.0], [1], [8], [9]])"),
        solution="def halves(X): return (X[:, 0] > 5) * 1",
        checks="def check(labels, expected, X): return bool(labels[0] == labels[1])",
        mistakes__low='"Too low."\ndef halves(X): return (X[:, 0] > 0) * 1',
    )
    report = grade("def halves(X): return [7, 3, 3, 3]", built)
    assert report.mistake == "low"
    assert [picture.marked for picture in report.cases[0].pictures] == [(1,), (1,)]
