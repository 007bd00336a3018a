"""What is kept from practice while an assignment counts: its exercises, and their copies."""

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.assignments import terms
from app.database import db
from app.models.accounts import User
from app.models.assignments import Assignment, Item
from app.models.base import now
from app.models.courses import Membership, Role
from app.models.exercises import Exercise

# Every practice submission runs these statements, and building one costs more than running it.
_LEARNING = sa.select(Membership.course_id).filter_by(
    user_id=sa.bindparam("user"), role=Role.LEARNER
)
_SET = sa.select(Assignment).where(
    Assignment.course_id.in_(_LEARNING),
    Assignment.published,
    Assignment.minutes.is_(None) | (Assignment.opens_at <= sa.bindparam("at")),
)
_KIN, _FAMILY = aliased(Exercise), sa.func.coalesce(Exercise.origin, Exercise.slug)
_IS_ITSELF = _KIN.id == Item.exercise_id
_GIVING_AWAY = (
    sa.select(_KIN.id, Item.assignment_id, _IS_ITSELF)
    .join_from(Item, Exercise)
    .join(_KIN, (_KIN.slug == _FAMILY) | (_KIN.origin == _FAMILY))
    .where(Item.assignment_id.in_(sa.bindparam("assignments")))
    .order_by(_IS_ITSELF)
)


def counting_for_credit(user: User) -> dict[int, str]:
    """Until the last extension ends, or one learner could pass the solution to another.

    An exam's exercises are held only once it opens. Any sooner would give the paper away.
    """
    at = now()
    assignments = db.session.scalars(_SET, {"user": user.id, "at": at}).all()
    closes = terms.last_closes(assignments)
    counting = {each.id: each for each in assignments if at <= closes[each.id]}
    if not counting:
        return {}
    found = db.session.execute(_GIVING_AWAY, {"assignments": list(counting)})
    return {exercise_id: _reason(counting[key], is_itself) for exercise_id, key, is_itself in found}


def _reason(assignment: Assignment, is_itself: bool) -> str:
    counts = f"counts for credit in “{assignment.title}”, in {assignment.course.title}."
    why = f"{counts} Open it from there." if is_itself else f"is like one that {counts}"
    return f"This exercise {why} Practice returns once that has closed for everybody."
