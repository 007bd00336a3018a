from itertools import product

import pytest

from grader.report import PointResult, Verdict
from grader.written import Built, Point, rubric_report

RUBRIC = Built(
    prompt="Why?",
    model_answer="Because.",
    any={"some": 2},
    points=(
        Point("a", "A"),
        *(Point(id, id, group="some") for id in "xyz"),
        Point("b", "B", bonus=True),
    ),
)


def report(earned, uncertain="", contradicted=""):
    points = [
        PointResult(
            id=point.id,
            text=point.text,
            earned=point.id in earned,
            uncertain=point.id in uncertain,
            contradicted=point.id in contradicted,
        )
        for point in RUBRIC.points
    ]
    return rubric_report(RUBRIC, points)


@pytest.mark.parametrize(
    ("earned", "uncertain", "verdict", "marks"),
    [
        ("axy", "", Verdict.PASSED, 3),
        ("axyzb", "", Verdict.PASSED, 3),
        ("axy", "zb", Verdict.PASSED, 3),
        ("xyz", "", Verdict.WRONG, 2),
        ("xy", "z", Verdict.WRONG, 2),
        ("xyb", "", Verdict.WRONG, 2.5),
        ("axy", "a", Verdict.PENDING, 2),
        ("", "", Verdict.WRONG, 0),
    ],
)
def test_adds_up_marks(earned, uncertain, verdict, marks):
    result = report(earned, uncertain)
    assert (result.verdict, result.score) == (verdict, marks / 3)


def test_is_pending_exactly_when_a_person_could_change_the_score():
    for states in product("enu", repeat=5):
        earned, uncertain = (
            "".join(id for id, state in zip("axyzb", states, strict=True) if state == wanted)
            for wanted in "eu"
        )
        matters = report(earned).score != report(earned + uncertain).score
        assert (report(earned, uncertain).verdict == Verdict.PENDING) == matters


def test_the_message_counts_what_is_open_and_what_is_contradicted():
    assert report("x", uncertain="y", contradicted="a").message == (
        "1 of 3 marks so far, with 1 point for a person to decide. The answer contradicts 1 point."
    )
