"""Assignments' rows, as the plain values that `deadlines` and `scoring` work on."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import selectinload

from app.assignments.deadlines import Allowance, Deadline, Schedule, effective_deadline
from app.assignments.scoring import Policy, Pool
from app.database import db
from app.models.assignments import Assignment, Extension, Keep, Release, Sitting
from app.models.courses import Course, Membership, Role

FEW = 500


_MOST_EXTRA_TIME = (
    sa.select(sa.func.coalesce(sa.func.max(Membership.extra_time), 0))
    .where(Membership.course_id == Assignment.course_id, Membership.role == Role.LEARNER)
    .scalar_subquery()
)
_IS_STILL_A_LEARNER = sa.exists().where(
    Membership.course_id == Assignment.course_id,
    Membership.user_id == Extension.user_id,
    Membership.role == Role.LEARNER,
)
# Every submission runs this statement, and building it costs more than running it.
_MOST_ALLOWED = (
    sa.select(
        Assignment.id,
        sa.func.max(Extension.due_at),
        sa.func.coalesce(sa.func.max(Extension.extra_minutes), 0),
        sa.case((Assignment.minutes.is_(None), 0), else_=_MOST_EXTRA_TIME),
    )
    .outerjoin(Extension, (Extension.assignment_id == Assignment.id) & _IS_STILL_A_LEARNER)
    .where(Assignment.id.in_(sa.bindparam("assignments")))
    .group_by(Assignment.id)
)


@dataclass(frozen=True)
class Terms:
    """An assignment as it applies to one learner."""

    deadline: Deadline
    attempts: int | None
    extension: Extension | None
    sitting: Sitting | None


def assignments_of(course: Course, *, drafts: bool = False) -> list[Assignment]:
    """In the order in which they fall due, each with its items and their exercises."""
    found = sa.select(Assignment).filter_by(course_id=course.id)
    found = found if drafts else found.where(Assignment.published)
    found = found.options(selectinload(Assignment.items))
    return list(db.session.scalars(found.order_by(Assignment.due_at, Assignment.id)))


def schedule_of(assignment: Assignment) -> Schedule:
    times = assignment.opens_at, assignment.due_at, assignment.closes_at
    return Schedule(*times, assignment.course.zone, assignment.minutes)


def policy_of(assignment: Assignment) -> Policy:
    pools = defaultdict(list)
    for item in assignment.items:
        if item.pool:
            pools[item.pool].append(item.id)
    return Policy(
        id=assignment.id,
        weights={item.id: item.weight for item in assignment.items},
        pools=tuple(Pool(tuple(ids), assignment.draws.get(name, 1)) for name, ids in pools.items()),
        seed=assignment.seed,
        keep_last=assignment.keep == Keep.LAST,
        late_penalty=assignment.late_penalty / 100,
        slip_days=assignment.slip_days,
        drop_lowest=assignment.drop_lowest,
        points=assignment.points,
        is_exam=assignment.is_exam,
    )


def terms_of(
    assignment: Assignment, extra_time: int, extension: Extension | None, sitting: Sitting | None
) -> Terms:
    allowance = Allowance(
        due=extension.due_at if extension else None,
        extra_minutes=extension.extra_minutes if extension else 0,
        extra_percent=extra_time,
        started=sitting.started_at if sitting else None,
        finished=sitting.finished_at if sitting else None,
    )
    extra_attempts = extension.extra_attempts if extension else 0
    attempts = assignment.attempts and assignment.attempts + extra_attempts
    deadline = effective_deadline(schedule_of(assignment), allowance)
    return Terms(deadline, attempts, extension, sitting)


def narrowed(user: sa.SQLColumnExpression[int], ids: Collection[int]) -> sa.ColumnElement[bool]:
    """Lets at least these users' rows through. For many, reading all is quicker than seeking."""
    return user.in_(ids) if len(ids) <= FEW else sa.true()


def terms_for(
    assignments: Collection[Assignment], learners: Collection[Membership]
) -> dict[tuple[int, int], Terms]:
    """By assignment id and user id, freshly read in two queries."""
    assignment_ids, user_ids = [each.id for each in assignments], [m.user_id for m in learners]

    def rows[Own: (Extension, Sitting)](table: type[Own]) -> sa.Select[Own]:
        found = sa.select(table).where(table.assignment_id.in_(assignment_ids))
        found = found.where(narrowed(table.user_id, user_ids))
        return found.execution_options(populate_existing=True)

    extensions = {(e.assignment_id, e.user_id): e for e in db.session.scalars(rows(Extension))}
    sittings = {(s.assignment_id, s.user_id): s for s in db.session.scalars(rows(Sitting))}
    extra_times = {learner.user_id: learner.extra_time for learner in learners}
    terms = {}
    for assignment in assignments:
        usual, assignment_id = terms_of(assignment, 0, None, None), assignment.id
        for user_id, extra_time in extra_times.items():
            key = assignment_id, user_id
            own = extra_time, extensions.get(key), sittings.get(key)
            terms[key] = terms_of(assignment, *own) if any(own) else usual
    return terms


def own_terms(assignment: Assignment, learner: Membership) -> Terms:
    """Freshly read."""
    key = assignment.id, learner.user_id
    extension = db.session.get(Extension, key, populate_existing=True)
    sitting = db.session.get(Sitting, key, populate_existing=True) if assignment.is_exam else None
    return terms_of(assignment, learner.extra_time, extension, sitting)


def last_closes(assignments: Collection[Assignment]) -> dict[int, datetime]:
    """By assignment, a time after which it is closed for every learner."""
    if not assignments:
        return {}
    most = db.session.execute(_MOST_ALLOWED, {"assignments": [each.id for each in assignments]})
    allowances = {key: Allowance(due, minutes, percent) for key, due, minutes, percent in most}
    return {
        each.id: effective_deadline(schedule_of(each), allowances[each.id]).closes
        for each in assignments
    }


def released(assignments: Collection[Assignment], at: datetime) -> set[int]:
    """The ids of those whose feedback and scores learners may see."""
    closes = last_closes([each for each in assignments if each.release == Release.AT_CLOSE])
    at_once = {each.id for each in assignments if each.released or each.release == Release.AT_ONCE}
    return at_once | {key for key, time in closes.items() if at > time}
