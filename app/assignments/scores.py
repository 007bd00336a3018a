"""Loads learners' work and scores it, in the same few queries for one learner or thousands."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from app.assignments import scoring, terms
from app.assignments.scoring import AssignmentScore, Attempt, Record, Ruling
from app.database import db
from app.models.assignments import CONTEXT, Assignment, Item, Keep, Override
from app.models.courses import Course, Membership
from app.models.submissions import Grading, Submission
from grader.report import Verdict

Scores = dict[int, AssignmentScore]
"""One learner's, by assignment id."""

FILED_UNDER_ITEM = sa.and_(
    Submission.context == sa.literal(f"{CONTEXT}-") + sa.cast(Item.assignment_id, sa.Text),
    Submission.exercise_id == Item.exercise_id,
)
"""Joins items to their submissions."""


def settled_score(graded: type[Submission | Grading]) -> sa.ColumnElement[float | None]:
    """Null while it waits to be graded or marked."""
    return sa.case((graded.verdict != Verdict.PENDING, graded.score))


_SCORE = settled_score(Submission)


def load(
    course: Course, assignments: Sequence[Assignment], learners: Collection[Membership]
) -> dict[int, Scores]:
    """By user id. Pass all of `terms.assignments_of(course)`: slip days tie them together."""
    own = terms.terms_for(assignments, learners)
    policies = [terms.policy_of(assignment) for assignment in assignments]
    records = {
        key: Record(key, {each.id: own[each.id, key].deadline.due for each in policies}, {}, {})
        for key in (learner.user_id for learner in learners)
    }
    for user_id, item_id, attempt in _attempts(assignments, list(records)):
        # Tuples, since 100,000 lists would keep the garbage collector busy.
        attempts = records[user_id].attempts
        attempts[item_id] = (*attempts.get(item_id, ()), attempt)
    overrides = sa.select(Override.user_id, Override.item_id, Override.score, Override.excused)
    overrides = overrides.join(Item).where(Item.assignment_id.in_([each.id for each in policies]))
    for user_id, item_id, *ruling in _rows(overrides.where(Override.user_id.in_(records))):
        records[user_id].rulings[item_id] = Ruling(*ruling)
    slip_days, zone = course.slip_days, course.zone
    return {
        user_id: scoring.score_course(policies, record, slip_days, zone)
        for user_id, record in records.items()
    }


def total(
    course: Course, assignments: Collection[Assignment], scores: Mapping[int, AssignmentScore]
) -> tuple[float | None, list[int]]:
    """The mean of these assignments, weighted by their points, and the ids of those dropped."""
    parts = {
        each.id: (each.points, score)
        for each in assignments
        if (score := scores[each.id].score) is not None
    }
    droppable = [each.id for each in assignments if not each.is_exam]
    return scoring.mean_dropping(parts, course.drop_lowest, droppable)


def comments_for(learner: Membership) -> dict[int, str]:
    """Staff's, by item."""
    own = sa.select(Override.item_id, Override.comment).filter_by(user_id=learner.user_id)
    return dict(db.session.execute(own.where(Override.comment != "")).all())


def _attempts(
    assignments: Sequence[Assignment], user_ids: list[int]
) -> Iterator[tuple[int, int, Attempt]]:
    """User, item and attempt. The database leaves out the attempts that cannot count."""
    due = {item.id: each.due_at for each in assignments for item in each.items}
    spent = (
        sa.select(Submission.user_id, Item.id.label("item_id"))
        .select_from(Item)
        .join(Assignment)
        .join(Submission, FILED_UNDER_ITEM)
        .where(Item.id.in_(due), Submission.user_id.in_(user_ids), Submission.spends_attempt)
    )
    cell, is_late = (Item.id, Submission.user_id), Submission.created_at > Assignment.due_at

    # Nobody's due time is before the assignment's, so of these only the best can count.
    best = spent.where(Assignment.keep == Keep.BEST)
    timely = best.add_columns(sa.func.max(_SCORE), sa.func.count(_SCORE), sa.func.count())
    for user, item, score, graded, times in _rows(timely.where(~is_late).group_by(*cell)):
        if graded:
            yield user, item, Attempt(due[item], score, graded)
        if times > graded:
            yield user, item, Attempt(due[item], None, times - graded)

    late = best.add_columns(Submission.created_at, _SCORE).where(is_late)
    for user, item, arrival, score in _rows(late.order_by(Submission.created_at)):
        yield user, item, Attempt(arrival, score)

    counts = spent.add_columns(sa.func.max(Submission.id).label("id"), sa.func.count().label("n"))
    last = counts.where(Assignment.keep == Keep.LAST).group_by(*cell).subquery()
    details = sa.select(last.c.user_id, last.c.item_id, Submission.created_at, _SCORE, last.c.n)
    for user, item, *attempt in _rows(details.join(Submission, Submission.id == last.c.id)):
        yield user, item, Attempt(*attempt)


def _rows(query: sa.Executable) -> Iterator[Any]:
    """Without the ORM's work on each row, and never all in memory."""
    for batch in db.session.connection().execute(query).partitions(200):
        yield from batch
