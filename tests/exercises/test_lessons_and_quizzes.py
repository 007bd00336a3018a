import dataclasses
import re

import pytest

from app import bundled
from app.markup import markdown
from app.playground.presets import PRESETS
from grader import kinds, quiz
from grader.folder import Folder
from grader.kinds import Answer

FOLDERS = [Folder.read(path) for path in bundled.paths().values()]
LESSONS = ["clustering", "lloyds-loop", "local-minima", "choosing-k", "limits", "cost"]
QUIZZES = [folder.slug for folder in FOLDERS if folder.about.kind == "quiz"]


def words(passage):
    return "\n".join(part if isinstance(part, str) else part.title for part in passage)


def right_response(built, variant):
    if built.form == "number":
        return f"{built.variant(variant).answer:.4g}"
    options = sorted(built.options(variant).items(), key=lambda pair: pair[1].position)
    return " ".join(letter for letter, option in options if option.right or built.form == "order")


def test_the_lessons_are_in_order_and_each_has_questions():
    lessons = [folder for folder in FOLDERS if folder.about.kind == "lesson"]
    assert [f.slug for f in sorted(lessons, key=lambda f: f.about.order)] == LESSONS
    assert {f.about.topic for f in FOLDERS if f.slug in QUIZZES} == set(LESSONS)
    assert len(QUIZZES) >= 40


@pytest.mark.parametrize(
    ("slug", "figures"),
    [
        ("clustering", ["inertia 913"]),
        ("lloyds-loop", ["(1, 1.5) and (6.75, 6.5)", "0.222, 0.556 and 0.556", "inertia 2.667"]),
        ("local-minima", ["4,931.0", "52% | 13,983.6 | 6.86", "92% | 4,936.7 | 2.75"]),
        ("choosing-k", ["| 4 | 913.2 | 0.830 |", "| 8 | 611.7 | 0.452 |", "prefers $k = 2$"]),
        ("limits", ["ARI 0.245", "DBSCAN: ARI 1.000", "0.487 to 0.328", "ARI −0.002", "ARI 0.970"]),
        ("cost", ["38,400 bytes", "40 GB"]),
    ],
)
def test_a_lesson_shows_the_known_figures_without_a_sandbox(built, runtime, slug, figures):
    folder, _ = built(slug)
    stored = kinds.build(folder, dataclasses.replace(runtime, sandbox=None))
    text = " ".join(words(kinds.load(folder.about.kind, stored).body).split())
    assert [figure for figure in figures if figure not in text] == []
    assert set(re.findall(r"/playground#data=(\w+)", text)) <= set(PRESETS)


@pytest.mark.parametrize("slug", LESSONS + QUIZZES)
def test_it_validates_and_all_its_maths_renders(built, runtime, slug):
    folder, made = built(slug)
    assert [f.message for f in kinds.validate(folder, made, runtime, print) if not f.ok] == []
    if slug in LESSONS:
        text = words(made.body)
    else:
        first = made.variant(0)
        text = words([*first.statement, *first.explanation, *(o.text for o in first.options)])
    assert not re.findall(r"\$|\\[a-z]+|\{\{", markdown(text))


@pytest.mark.parametrize("slug", QUIZZES)
def test_every_variant_can_be_answered(built, slug):
    _, made = built(slug)
    for variant in range(len(made.variants)):
        answer = Answer(right_response(made, variant), variant)
        assert quiz.grade(made, answer, None).verdict == "passed"


@pytest.mark.parametrize("slug", QUIZZES)
def test_each_known_mistake_gets_its_own_feedback(built, slug):
    _, made = built(slug)
    for number, variant in enumerate(made.variants):
        for mistake in variant.mistakes:
            report = quiz.grade(made, Answer(repr(mistake.answer), number), None)
            assert report.verdict == "passed" or report.mistake == mistake.id


def test_k_means_fails_on_the_rings_and_the_close_bars(built):
    _, made = built("quiz-which-will-fail")
    assert right_response(made, 0) == "B C"


def test_the_elbow_is_where_the_curve_shown_goes_flat(built):
    for variant in built("quiz-find-the-elbow")[1].variants:
        inertias = variant.statement[1].series[0].values
        k = int(variant.answer)
        assert inertias[k - 1] < 0.2 * inertias[k - 2]
        assert inertias[k] > 0.7 * inertias[k - 1]
