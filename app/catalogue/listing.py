"""Which exercises a learner can practise, and how far the learner has got with each."""

from collections.abc import Container, Iterable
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

# Every submission runs these statements, and building one costs more than running it.
_USER = sa.bindparam("user", type_=sa.Integer)
_COURSES = sa.select(Membership.course_id).where(Membership.user_id == _USER)
_OPEN = (
    sa.select(Exercise)
    .where(Exercise.listed, Exercise.version_id.is_not(None))
    .where(Exercise.course_id.is_(None) | Exercise.course_id.in_(_COURSES))
    .order_by(Exercise.order, Exercise.id)
)
_IS_OPEN = _OPEN.where(Exercise.id == sa.bindparam("exercise")).with_only_columns(Exercise.id)
_OF_KINDS = _OPEN.where(Exercise.kind.in_(sa.bindparam("kinds")))
_LESSON = _OPEN.filter_by(slug=sa.bindparam("slug"), kind=Kind.LESSON)
_NAMED = sa.select(Exercise).where(Exercise.slug == sa.bindparam("slug"))
_TRIED = (
    sa.select(
        Submission.exercise_id,
        sa.func.count(),
        sa.func.max(sa.func.coalesce(Submission.score, 0.0)),
        sa.func.count().filter(Submission.verdict == Verdict.PASSED) > 0,
    )
    .where(Submission.user_id == _USER, Submission.context == PRACTICE)
    .group_by(Submission.exercise_id)
)


@dataclass(frozen=True)
class Entry:
    exercise: Exercise
    attempts: int
    best: float
    passed: bool


def open_to(user: User) -> sa.Select[Exercise]:
    """The exercises that the user may practise, in course order."""
    return _OPEN.params(user=user.id)


def is_open(user: User, exercise: Exercise) -> bool:
    return db.session.scalar(_IS_OPEN, {"user": user.id, "exercise": exercise.id}) is not None


def named(slug: str) -> Exercise:
    return db.session.scalar(_NAMED, {"slug": slug}) or abort(404)


def lesson_of(user: User, exercise: Exercise) -> Exercise | None:
    return db.session.scalar(_LESSON, {"user": user.id, "slug": exercise.topic})


def entries(user: User, kinds: Iterable[Kind] = Kind) -> list[Entry]:
    """Counts practice only: other contexts may be holding their scores back."""
    tried = db.session.execute(_TRIED, {"user": user.id})
    results = {exercise_id: (count, best, passed) for exercise_id, count, best, passed in tried}
    return [
        Entry(exercise, *results.get(exercise.id, (0, 0.0, False)))
        for exercise in db.session.scalars(_OF_KINDS, {"user": user.id, "kinds": list(kinds)})
    ]


def by_topic(listed: list[Entry]) -> list[tuple[Exercise | None, list[Entry]]]:
    """Each lesson with the entries it leads to, in order. Those without a lesson come last."""
    lessons = {e.exercise.slug: e.exercise for e in listed if e.exercise.kind == Kind.LESSON}
    groups: dict[Exercise | None, list[Entry]] = {key: [] for key in (*lessons.values(), None)}
    for entry in listed:
        if entry.exercise.kind != Kind.LESSON:
            groups[lessons.get(entry.exercise.topic)].append(entry)
    return [(lesson, group) for lesson, group in groups.items() if lesson or group]


def next_after(user: User, exercise: Exercise, withheld: Container[int]) -> Exercise | None:
    """The next exercise of the same kind that the user may practise and has yet to pass."""
    topics = by_topic(entries(user, {exercise.kind, Kind.LESSON}))
    path = [entry for _, group in topics for entry in group]
    place = next((i for i, entry in enumerate(path) if entry.exercise == exercise), -1)
    for entry in path[place + 1 :] + path[: max(place, 0)]:
        if not entry.passed and entry.exercise.id not in withheld:
            return entry.exercise
    return None
