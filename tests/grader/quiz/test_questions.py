import re
from collections import Counter
from pathlib import Path

import pytest
import tomli_w

from grader import kinds, quiz
from grader.folder import BrokenExercise, Folder, Kind
from grader.kinds import Answer

DOCS = Path(__file__).parents[3] / "docs/reference/quizzes-and-lessons.md"


def options(right, wrong):
    return [
        {"text": text, "right": text in right, "feedback": f"About {text}."}
        for text in right + wrong
    ]


@pytest.fixture
def make(runtime):
    def make(statement="Well?", source=None, manifest=None, **table):
        manifest = manifest or tomli_w.dumps({"kind": "quiz", "title": "T", "quiz": table})
        files = {"exercise.toml": manifest, "statement.md": statement, "explanation.md": "So."}
        files |= {"values.py": source} if source else {}
        folder = Folder("question", {name: text.encode() for name, text in files.items()})
        return kinds.load(Kind.QUIZ, kinds.build(folder, runtime))

    return make


def grade(built, text, variant=0):
    return quiz.grade(built, Answer(text, variant), runtime=None)


def letters(built, texts, variant=0):
    shown = {text: letter for letter, text in built.ask(variant).options.items()}
    return " ".join(shown[text] for text in texts)


def complaints(built):
    return [finding.message for finding in quiz.validate(None, built, None, None) if not finding.ok]


def test_a_wrong_choice_gets_its_own_feedback_and_not_the_answer(make):
    built = make(form="single", options=options("x", "yz"))
    for variant in range(10):
        assert grade(built, letters(built, "x", variant), variant).verdict == "passed"
        report = grade(built, letters(built, "z", variant), variant)
        assert (report.verdict, report.score) == ("wrong", 0)
        assert (report.mistake, report.diagnosis) == ("option-3", "About z.")


@pytest.mark.parametrize(
    ("chosen", "score"), [("xw", 1), ("w", 0.5), ("wxy", 0.5), ("wy", 0), ("wxyz", 0), ("yz", 0)]
)
def test_multiple_choice_gives_part_marks_but_none_for_choosing_all(make, chosen, score):
    built = make(form="multiple", options=options("wx", "yz"))
    report = grade(built, letters(built, chosen))
    assert (report.score, report.verdict == "passed") == (score, score == 1)


@pytest.mark.parametrize(("order", "score"), [("zxyw", 1), ("xzyw", 2 / 3), ("wyxz", 0)])
def test_ordering_is_scored_by_pairs(make, order, score):
    built = make(form="order", steps=list("zxyw"))
    assert grade(built, letters(built, order)).score == pytest.approx(score)


@pytest.mark.parametrize(
    "text", ["A C", "c,a", "AC", "a and c\r\n", "(A); (C).", "A -> C", "Options A/C", "['A', 'C']"]
)
def test_letters_can_be_written_in_many_ways(make, text):
    built = make(form="multiple", shuffle=False, options=[*options("x", "y"), *options("z", "")])
    assert grade(built, text).verdict == "passed"


@pytest.mark.parametrize(
    ("table", "texts"),
    [
        ({"form": "single", "options": options("x", "yz")}, ["", "A B", "D", "1", "A" + " " * 300]),
        ({"form": "multiple", "options": options("x", "yz")}, ["", "A A", "A D"]),
        ({"form": "order", "steps": list("xyz")}, ["", "A B", "A B B", "A B C D"]),
        ({"form": "number", "answer": 2667}, ["", "2,667", "lots"]),
    ],
)
def test_an_unreadable_response_costs_no_attempt(make, table, texts):
    built = make(**table)
    assert {(grade(built, t).spends_attempt, grade(built, t).score) for t in texts} == {(False, 0)}


@pytest.mark.parametrize(
    ("table", "right", "wrong"),
    [
        ({"answer": 0.5, "tolerance": 0.01}, ["0.51", "0.49", "50%"], ["0.5101", "50", "-0.5"]),
        ({"answer": -200, "relative_tolerance": 0.01}, ["-202", "-198"], ["-203", "200"]),
        ({"answer": 0.1 + 0.2}, ["0.3", "3/10"], ["0.3001"]),
        ({"answer": 4e10}, ["4e10"], ["40000000001"]),
        ({"answer": 1e-12}, ["1e-12"], ["0", "2e-12"]),
        ({"answer": 0}, ["0", "-0"], ["1e-12"]),
    ],
)
def test_tolerances(make, table, right, wrong):
    built = make(form="number", **table)
    assert [text for text in right + wrong if grade(built, text).verdict == "passed"] == right


def test_a_question_as_text_says_how_to_answer(make):
    built = make(form="number", answer=9.81, unit="m/s²", tolerance=0.1, relative_tolerance=0.07)
    assert built.ask(0).as_text() == (
        "Well?\n\nAnswer in m/s².\n\nAnything within 0.1 m/s² or 7% counts."
    )
    assert make(form="order", steps=list("xy")).ask(0).as_text().endswith("letters in order.")


def test_what_is_shown_does_not_depend_on_what_is_right(make):
    pairs = [
        [make(form="single", options=options(*texts)) for texts in [("x", "yz"), ("z", "yx")]],
        [make(form="order", steps=list(steps)) for steps in ["xyz", "zxy"]],
    ]
    for one, other in pairs:
        assert [one.ask(n) for n in range(50)] == [other.ask(n) for n in range(50)]
        places = Counter(letters(one, "x", n) for n in range(300))
        assert min(places[letter] for letter in "ABC") > 75


def test_the_documented_examples_work(make):
    choice, source, number = re.findall(r"```\w+\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    built = make(manifest=choice)
    assert grade(built, letters(built, ["The mean of its points"])).verdict == "passed"

    built = make("{{ x }}", source, number)
    assert len({built.ask(variant).statement for variant in range(40)}) == 20
    for variant in (0, 7, 2**31 - 1):
        total = sum(map(int, re.findall(r"\d+", *built.ask(variant).statement)))
        assert grade(built, f"{total}/3", variant).verdict == "passed"
        report = grade(built, str(total), variant)
        assert report.mistake == "not-divided"
        assert report.diagnosis.startswith(f"{total} is the sum")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"form": "single", "options": options("xy", "z")}, "exactly one right option, not 2"),
        ({"form": "multiple", "options": options("", "yz")}, "at least one right"),
        ({"form": "single", "options": options("x", "")}, "at least two `options`"),
        ({"form": "order", "steps": ["x", "x"]}, "same text: “x”"),
        ({"form": "number", "answer": "9.81"}, "without quotes"),
        ({"form": "single", "options": [{"text": "x", "right": "true"}]}, "without quotes"),
        ({"form": "order", "steps": ["x", "y"], "shuffle": False}, "`shuffle` has no meaning"),
        ({"form": "number"}, "needs an `answer`"),
        ({"form": "number", "answer": float("nan")}, "finite number"),
        ({"form": "number", "answer": "mean"}, "No value is named “mean”"),
        ({"form": "number", "answer": 1, "tolerence": 1}, "unknown field `tolerence`"),
    ],
)
def test_a_broken_question_is_explained(make, table, message):
    with pytest.raises(BrokenExercise, match=message):
        make(**table)


def test_validation_finds_unfair_questions(make):
    hidden = "def values(rng): return {'x': rng.integers(100)}"
    assert "look the same" in complaints(make(source=hidden, form="number", answer="x"))[0]
    assert "Consider a tolerance" in complaints(make(form="number", answer=8 / 3))[0]
    near = [{"id": "near", "answer": 1.05, "feedback": "No."}]
    assert "“near”" in complaints(make(form="number", answer=1, tolerance=0.1, mistakes=near))[0]
    assert not complaints(make(form="number", answer=1, tolerance=0.01, mistakes=near))
