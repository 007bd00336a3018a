"""The four core exercises. The whole files in `solutions/` are model-written and model-labelled."""

from pathlib import Path

import pytest

from grader import code
from grader.kinds import Answer

HERE = Path(__file__).parent
SLUGS = ["sqdist", "lloyd", "kpp_seeds", "silhouette"]


@pytest.mark.parametrize(
    "path",
    sorted(HERE.glob("solutions/*/*/*.py")),
    ids=lambda path: "-".join(path.with_suffix("").parts[-3:]),
)
def test_sample_solutions(built, runtime, path):
    slug, group = path.parts[-3:-1]
    report = code.grade(built(slug)[1], Answer(path.read_text("utf-8")), runtime)
    assert (report.verdict == "passed") == (group == "right"), report.message
    assert (report.score == 1) == (group == "right")
    assert bool(report.mistake) == (group == "wrong")


@pytest.mark.parametrize("slug", SLUGS)
def test_hard_coding_the_visible_cases_scores_under_half(built, runtime, slug):
    version = built(slug)[1]
    known = [case.inputs[0].tolist() for case in version.visible]
    source = (
        f"{version.solution}\nright = {slug}\n"
        f"def {slug}(X, *rest):\n    return right(X, *rest) if X.tolist() in {known} else 0"
    )
    report = code.grade(version, Answer(source), runtime)
    assert all(case.verdict == "passed" for case in report.cases if not case.hidden)
    assert report.score < 0.5


@pytest.mark.parametrize("slug", SLUGS)
def test_mistakes_do_not_give_themselves_away(built, slug):
    for mistake in built(slug)[1].mistakes:
        assert not any(mark in mistake.source for mark in ("#", '"""', "reference", mistake.id))


def test_the_statements_examples_are_the_first_cases(built):
    assert built("silhouette")[1].cases[0].value == pytest.approx(0.5431, abs=5e-5)
    labels, inertia = built("lloyd")[1].cases[0].value
    assert (labels.tolist(), inertia) == ([0, 0, 0, 1, 1, 1], pytest.approx(8 / 3))
