from collections import Counter

import pytest

from app import bundled
from app.interviews import lifecycle
from app.interviews.context import bug_of
from app.interviews.plan import LENGTHS, plan
from app.models.interviews import Format
from app.practice import rules
from app.review import mastery


@pytest.fixture
def ada(install, make_user):
    questions = [slug for slug in bundled.paths() if slug.startswith(("quiz-", "interview-"))]
    install(*questions, "sqdist", "lloyd", "silhouette", "standardize")
    return make_user()


def exercises(tasks):
    return [task.version.exercise for task in tasks]


def test_every_length_is_filled_with_every_format_across_the_topics(ada):
    for minutes in LENGTHS * 10:
        tasks = plan(ada, minutes)
        assert sum(task.minutes for task in tasks) == minutes
        assert {task.format for task in tasks} == set(Format)
        assert sum(task.minutes for task in tasks if task.format == Format.CODE) <= minutes / 3
        assert len(set(exercises(tasks))) == len(tasks)
        assert len(Counter(each.topic for each in exercises(tasks))) >= (5 if minutes == 15 else 6)


def test_no_bug_comes_with_the_answer_to_another_task(install, make_user):
    install("sqdist", "kpp_seeds")
    ada = make_user()
    for _ in range(20):
        bug, code = plan(ada, 15)
        assert [each.slug for each in exercises([bug, code])] == ["kpp_seeds", "sqdist"]
        assert "def sqdist(" not in bug_of(bug).source


def test_a_second_interview_asks_other_written_questions(ada):
    first = lifecycle.start(ada, 15)
    repeated = set(exercises(first.tasks)) & set(exercises(plan(ada, 15)))
    assert "written" not in {exercise.kind for exercise in repeated}


def test_nothing_withheld_is_asked(ada, monkeypatch):
    asked = {exercise.id: "Set work." for exercise in exercises(plan(ada, 45))}
    monkeypatch.setattr(rules, "_withholders", [lambda user: asked])
    assert not asked.keys() & {exercise.id for exercise in exercises(plan(ada, 45))}


def test_without_a_sandbox_questions_fill_the_time(ada, monkeypatch):
    monkeypatch.setattr(mastery, "unavailable_reason", lambda: "No Landlock.")
    tasks = plan(ada, 30)
    assert {exercise.kind for exercise in exercises(tasks)} == {"written", "quiz"}
    assert sum(task.minutes for task in tasks) == 30


def test_what_no_lesson_teaches_is_not_asked(install, make_user, questions):
    topic = install("interview-restarts").topic
    install(topic)
    assert [each.slug for each in exercises(plan(make_user(), 45))] == ["interview-restarts"]
