import dataclasses
import os

import pytest

from grader import lesson
from grader.folder import BrokenExercise, Folder
from grader.pictures import Scatter

PLOT = {"type": "scatter", "title": "T", "alt": "A point.", "points": [[1, 2]]}


@pytest.fixture
def build(runtime):
    def build(text, values=None, source=None, library="", runtime=runtime):
        files = {
            "exercise.toml": f'kind = "lesson"\ntitle = "T"\n[lesson]\nlibrary = "{library}"',
            "statement.md": text,
        }
        if values or source:
            files["values.py"] = source or f"import numpy as np\ndef values(rng): return {values}"
        folder = Folder("lesson", {name: text.encode() for name, text in files.items()})
        return lesson.build(folder, runtime).body

    return build


@pytest.mark.parametrize(
    ("text", "value", "filled"),
    [
        ("{{ x }} {{x}}", "0.1 + 0.2", "0.3 0.3"),
        ("{{ x }}", "np.float64(4)", "4"),
        ("{{ x:,.1f }}", "13983.62", "13,983.6"),
        ("{{ x:, }}", "np.int64(38400)", "38,400"),
        ("{{ x:, }}", "1000.1 + 0.2", "1,000.3"),
        ("{{ x }} {{ x:.2f }}", "-0.0", "0 0.00"),
        ("{{ x: .0% }}", "0.52", "52%"),
        ("{{ x:.1f }}", "np.arange(3)", "0.0, 1.0 and 2.0"),
        (r"$\frac{{{ x }}}{2}$", "3", r"$\frac{3}{2}$"),
        ("{{ x }}", "'{{ x }}'", "{{ x }}"),
        ("{{ x }}", "[['a|b', 'c'], [1, 2]]", "| a\\|b | c |\n| --- | --- |\n| 1 | 2 |"),
    ],
)
def test_fills_values(build, text, value, filled):
    assert build(text, f"{{'x': {value}}}") == (filled,)


@pytest.mark.parametrize("text", ["{{ 6 * 7 }}", "{{ y.real }}", "{% if x %}", r"$\sqrt{{x+1}}$"])
def test_other_braces_stay_text(build, text):
    assert build(text, {"x": 1}) == (text,)


def test_pictures_part_the_text(build):
    plot = Scatter(title="T", alt="A point.", points=((1, 2),))
    body = build("One\n\n{{ p }}\n{{ p }}\n\n{{ x }}\n", {"p": PLOT, "x": 2})
    assert body == ("One", plot, plot, "2")


def test_an_authors_code_runs_in_another_process(build):
    [pid] = build("{{ x }}", source="import os\ndef values(rng): return {'x': os.getpid()}")
    assert int(pid) != os.getpid()


def test_an_authors_code_can_use_the_reference_and_its_packages(build):
    source = "from reference.datasets import wine\ndef values(rng): return {'n': len(wine().X)}"
    assert build("{{ n }}", source=source) == ("178",)


def test_the_library_needs_no_sandbox(build, runtime):
    without = dataclasses.replace(runtime, sandbox=None)
    assert build("{{ temporary_gb }}", library="reference.figures.cost", runtime=without) == ("40",)


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (" ", {}, "statement.md is empty"),
        ("x" * 100_001, {}, "longer than"),
        ("{{ y }}", {"values": {"x": 1}}, "No value is named “y”. The computed values are: x"),
        ("{{ x:999999999d }}", {"values": {"x": 1}}, "cannot be shown with the format"),
        ("{{ x:d }}", {"values": {"x": 1.5}}, "cannot be shown with the format"),
        ("{{ x + 1 }}", {"values": {"x": 1}}, "is an expression"),
        ("See {{x[0]}}", {"values": {"x": [1]}}, "is an expression"),
        ("x", {"values": {"x": PLOT | {"xlabel": "Year"}}}, "unknown field `xlabel`"),
        ("See {{ x }}", {"values": {"x": PLOT}}, "on a line of its own"),
        ("x", {"values": {"x": PLOT | {"groups": [0, 1]}}}, "lengths agree"),
        ("x", {"values": {"x": PLOT | {"alt": ""}}}, "needs an `alt`"),
        ("x", {"values": "{'x': np.nan}"}, "“x” is no finite number"),
        ("x", {"values": "{'x': 1j}"}, "“x” is no finite number"),
        ("x", {"values": "[1]"}, "must return a dict"),
        ("x", {"values": "1 / 0"}, "values.py, line 2: ZeroDivisionError"),
        ("x", {"source": "def values(:"}, "values.py, line 1: SyntaxError"),
        ("x", {"source": "x = 1"}, "define a function"),
        ("x", {"library": "json"}, "no module “json”"),
        ("x", {"library": "reference.lloyd"}, "no `values` function"),
        ("{{ x }}" * 1000, {"values": "{'x': 'x' * 10**4}"}, "over 8 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_explained_to_the_author(build, text, arguments, message):
    with pytest.raises(BrokenExercise, match=message):
        build(text, **arguments)
