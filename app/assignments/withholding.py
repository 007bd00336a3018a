"""What is kept from practice while an assignment counts: its exercises, and their copies."""

import sqlalchemy as sa
from sqlalchemy.orm import aliased, joinedload

from app.assignments import terms
from app.database import db
from app.models.accounts import User
from app.models.assignments import Assignment, Item
from app.models.base import now
from app.models.courses import Membership, Role
from app.models.exercises import Exercise
from grader.folder import Kind

# Every practice submission runs these statements, and building one costs more than running it.
_LEARNING = sa.select(Membership.course_id).filter_by(
    user_id=sa.bindparam("user"), role=Role.LEARNER
)
_SET = (
    sa.select(Assignment)
    .where(Assignment.course_id.in_(_LEARNING), Assignment.published)
    .where(Assignment.minutes.is_(None) | (Assignment.opens_at <= sa.bindparam("at")))
    .options(joinedload(Assignment.course))
)
_KIN, _FAMILY = aliased(Exercise), sa.func.coalesce(Exercise.origin, Exercise.slug)
_IS_KIN, _IS_ITSELF = (_KIN.slug == _FAMILY) | (_KIN.origin == _FAMILY), _KIN.id == Item.exercise_id
_GIVING_AWAY = (
    sa.select(_KIN.id, Item.assignment_id, _IS_ITSELF)
    .join_from(Item, Exercise)
    .join(_KIN, _IS_KIN)
    .where(Item.assignment_id.in_(sa.bindparam("assignments")))
    .order_by(_IS_ITSELF)
)
_OTHER = aliased(Item)
_IS_SET_ELSEWHERE = sa.exists().where(
    _OTHER.exercise_id == _KIN.id,
    _OTHER.assignment_id != Item.assignment_id,
    _OTHER.assignment_id == Assignment.id,
    Assignment.course_id == sa.bindparam("course"),
    Assignment.published,
)
_IN_SIGHT = _GIVING_AWAY.where(_KIN.listed | _IS_SET_ELSEWHERE).order_by(None).limit(1)
_ASSIGNABLE = (
    sa.select(_KIN.id)
    .join_from(Exercise, _KIN, _IS_KIN)
    .where(Exercise.course_id.is_(None) | (Exercise.course_id == sa.bindparam("course")))
    .where(_KIN.kind != Kind.LESSON)
)


def counting_for_credit(user: User) -> dict[int, str]:
    """Until the last extension ends, or one learner could pass the solution to another."""
    at = now()
    assignments = db.session.scalars(_SET, {"user": user.id, "at": at}).all()
    closes = terms.last_closes(assignments)
    counting = {each.id: each for each in assignments if at <= closes[each.id]}
    if not counting:
        return {}
    found = db.session.execute(_GIVING_AWAY, {"assignments": list(counting)}).all()
    # Homework's reasons prevail, so that none depends on what is in an exam.
    exams = [each for each in counting.values() if each.is_exam]
    held = {key: _pause(exam) for exam in exams for key in _cover(exam)}
    for exercise_id, key, is_itself in found:
        if counting[key].is_exam:
            held.setdefault(exercise_id, _pause(counting[key]))
        else:
            held[exercise_id] = _reason(counting[key], is_itself)
    return held


def pauses_practice(assignment: Assignment) -> bool:
    """Whether it is an exam whose questions learners could name, if only they were withheld."""
    which = {"assignments": [assignment.id], "course": assignment.course_id}
    return assignment.is_exam and db.session.scalar(_IN_SIGHT, which) is not None


def _cover(exam: Assignment) -> list[int]:
    """All that the exam might have held, among which its own exercises cannot be picked out."""
    if not pauses_practice(exam):
        return []
    return list(db.session.scalars(_ASSIGNABLE, {"course": exam.course_id}))


def _pause(exam: Assignment) -> str:
    return (
        f"Practice is paused while the exam “{exam.title}” is open, in {exam.course.title}. "
        "It returns once that has closed for everybody."
    )


def _reason(assignment: Assignment, is_itself: bool) -> str:
    counts = f"counts for credit in “{assignment.title}”, in {assignment.course.title}."
    why = f"{counts} Open it from there." if is_itself else f"is like one that {counts}"
    return f"This exercise {why} Practice returns once that has closed for everybody."
