"""Which exercises a learner can practise, and how far the learner has got with each."""

from dataclasses import dataclass

import sqlalchemy as sa
from flask import abort

from app.database import db
from app.models.accounts import User
from app.models.courses import Membership
from app.models.exercises import Exercise
from app.models.submissions import PRACTICE, Submission
from grader.folder import Kind
from grader.report import Verdict


@dataclass(frozen=True)
class Entry:
    exercise: Exercise
    attempts: int
    best: float
    passed: bool


def open_to(user: User) -> sa.Select[Exercise]:
    """The exercises that the user may practise, in course order."""
    courses = sa.select(Membership.course_id).where(Membership.user_id == user.id)
    return (
        sa.select(Exercise)
        .where(Exercise.listed, Exercise.version_id.is_not(None))
        .where(Exercise.course_id.is_(None) | Exercise.course_id.in_(courses))
        .order_by(Exercise.order, Exercise.id)
    )


def is_open(user: User, exercise: Exercise) -> bool:
    return db.session.scalar(open_to(user).where(Exercise.id == exercise.id)) is not None


def named(slug: str) -> Exercise:
    return db.session.scalar(sa.select(Exercise).filter_by(slug=slug)) or abort(404)


def entries(user: User) -> list[Entry]:
    """Counts practice only: other contexts may be holding their scores back."""
    tried = db.session.execute(
        sa.select(
            Submission.exercise_id,
            sa.func.count(),
            sa.func.max(sa.func.coalesce(Submission.score, 0.0)),
            sa.func.count().filter(Submission.verdict == Verdict.PASSED) > 0,
        )
        .where(Submission.user_id == user.id, Submission.context == PRACTICE)
        .group_by(Submission.exercise_id)
    )
    results = {exercise_id: (count, best, passed) for exercise_id, count, best, passed in tried}
    return [
        Entry(exercise, *results.get(exercise.id, (0, 0.0, False)))
        for exercise in db.session.scalars(open_to(user))
    ]


def by_topic(listed: list[Entry]) -> list[tuple[Exercise | None, list[Entry]]]:
    """Each lesson with the entries it leads to, in order. Those without a lesson come last."""
    lessons = {e.exercise.slug: e.exercise for e in listed if e.exercise.kind == Kind.LESSON}
    groups: dict[Exercise | None, list[Entry]] = {key: [] for key in (*lessons.values(), None)}
    for entry in listed:
        if entry.exercise.kind != Kind.LESSON:
            groups[lessons.get(entry.exercise.topic)].append(entry)
    return [(lesson, group) for lesson, group in groups.items() if lesson or group]


def next_after(user: User, exercise: Exercise) -> Exercise | None:
    """The next exercise of the same kind that the user has yet to pass."""
    path = [entry for _, group in by_topic(entries(user)) for entry in group]
    place = next((i for i, entry in enumerate(path) if entry.exercise == exercise), -1)
    for entry in path[place + 1 :] + path[: max(place, 0)]:
        if entry.exercise.kind == exercise.kind and not entry.passed:
            return entry.exercise
    return None
