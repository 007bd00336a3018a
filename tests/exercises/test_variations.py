"""Every code exercise, against solutions that learners might write.

They are in `variations/SLUG.toml`, model-written and model-labelled. Each has a `source`, or makes
`changes` to the right solution that `of` names. A wrong one names its `diagnosis`, if it has one.
"""

import tomllib
from pathlib import Path

import pytest

from grader import code
from grader.kinds import Answer
from grader.pictures import HeatMap, Lines, Scatter
from grader.report import Verdict

SOLUTIONS = {
    file.stem: tomllib.loads(file.read_text("utf-8"))
    for file in sorted(Path(__file__).with_name("variations").glob("*.toml"))
}


def each(group):
    return [(slug, name) for slug, solutions in SOLUTIONS.items() for name in solutions[group]]


@pytest.fixture
def grade(built, runtime):
    def grade(slug, group, name):
        entry = SOLUTIONS[slug][group][name]
        source = entry.get("source") or SOLUTIONS[slug]["right"][entry["of"]]["source"]
        for old, new in entry.get("changes", []):
            assert old in source
            source = source.replace(old, new, 1)
        return code.grade(built(slug)[1], Answer(source), runtime)

    return grade


@pytest.mark.parametrize(("slug", "name"), each("right"))
def test_a_right_solution_passes(grade, slug, name):
    report = grade(slug, "right", name)
    assert report.verdict is Verdict.PASSED, report.message


@pytest.mark.parametrize(("slug", "name"), each("wrong"))
def test_a_wrong_solution_is_told_why_and_shown_an_input(grade, slug, name):
    report = grade(slug, "wrong", name)
    assert report.verdict is not Verdict.PASSED
    assert report.score < 1
    assert report.mistake == SOLUTIONS[slug]["wrong"][name].get("diagnosis")
    visible = {case.verdict for case in report.cases if not case.hidden}
    assert visible != {Verdict.PASSED} or report.counterexample


@pytest.mark.parametrize(
    ("slug", "name", "picture"),
    [
        ("lloyd_step", "divides_by_n", HeatMap),
        ("inertia_trace", "after_the_update", Lines),
        ("kmeans", "generator_inside_loop", Scatter),
        ("dbscan", "self_left_out", Scatter),
        ("pca", "svd_of_raw_data", HeatMap),
    ],
)
def test_feedback_draws_what_went_wrong(grade, slug, name, picture):
    report = grade(slug, "wrong", name)
    assert picture in {type(drawn) for case in report.cases for drawn in case.pictures}
