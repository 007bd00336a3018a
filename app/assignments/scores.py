"""Loads learners' work and scores it, in the same few queries for one learner or thousands."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from operator import itemgetter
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
_IS_USUAL = sa.and_(
    Submission.created_at <= Assignment.due_at,
    Submission.verdict.is_not(None),
    Submission.verdict != Verdict.PENDING,
)
"""On time, and with a score."""


def load(
    course: Course, assignments: Sequence[Assignment], learners: Collection[Membership]
) -> dict[int, Scores]:
    """By user id. Pass all of `terms.assignments_of(course)`: slip days tie them together."""
    own = terms.terms_for(assignments, learners)
    policies = [terms.policy_of(assignment) for assignment in assignments]
    user_ids = [learner.user_id for learner in learners]
    attempts, rulings = _attempts(assignments, user_ids), _rulings(assignments, user_ids)
    slip_days, zone = course.slip_days, course.zone

    def score(user_id: int) -> Scores:
        due = {each.id: own[each.id, user_id].deadline.due for each in policies}
        record = Record(user_id, due, attempts[user_id], rulings[user_id])
        return scoring.score_course(policies, record, slip_days, zone)

    return {user_id: score(user_id) for user_id in user_ids}


def comments_for(learner: Membership) -> dict[int, str]:
    """Staff's, by item."""
    own = sa.select(Override.item_id, Override.comment).filter_by(user_id=learner.user_id)
    return dict(db.session.execute(own.where(Override.comment != "")).all())


def _rulings(
    assignments: Sequence[Assignment], user_ids: list[int]
) -> dict[int, dict[int, Ruling]]:
    """By user and item."""
    overrides = (
        sa.select(Override.user_id, Override.item_id, Override.score, Override.excused)
        .join(Item)
        .where(Item.assignment_id.in_([each.id for each in assignments]))
        .where(terms.narrowed(Override.user_id, user_ids))
    )
    found = defaultdict[int, dict[int, Ruling]](dict)
    for user, item, score, excused in plain_rows(overrides):
        found[user][item] = Ruling(score, excused)
    return found


def _attempts(
    assignments: Sequence[Assignment], user_ids: list[int]
) -> dict[int, dict[int, Sequence[Attempt]]]:
    """By user and item. The database leaves out the attempts that cannot count."""
    due = {item.id: each.due_at for each in assignments for item in each.items}
    spent = (
        sa.select(Submission.user_id, Item.id.label("item_id"))
        .select_from(Item)
        .join(Assignment)
        .join(Submission, FILED_UNDER_ITEM)
        .where(Item.id.in_(due), Submission.spends_attempt)
        .where(terms.narrowed(Submission.user_id, user_ids))
    )
    cell, best = (Item.id, Submission.user_id), spent.where(Assignment.keep == Keep.BEST)
    # Tuples, since 100,000 lists would keep the garbage collector busy.
    found = defaultdict[int, dict[int, Sequence[Attempt]]](dict)

    # Nobody's due time is before the assignment's, so of these only the best can count.
    usual = best.add_columns(sa.null(), sa.func.max(Submission.score), sa.func.count())
    others = best.add_columns(Submission.created_at, _SCORE, sa.literal(1)).where(~_IS_USUAL)
    # One statement, or an answer that was graded between two would be found by neither.
    both, unusual = sa.union_all(others, usual.where(_IS_USUAL).group_by(*cell)), []
    for user, item, arrival, score, times in plain_rows(both):
        if arrival is None:
            found[user][item] = (Attempt(due[item], score, times),)
        else:
            unusual.append((arrival, user, item, score))
    for arrival, user, item, score in sorted(unusual, key=itemgetter(0)):
        found[user][item] = (*found[user].get(item, ()), Attempt(arrival, score))

    counts = spent.add_columns(sa.func.max(Submission.id).label("id"), sa.func.count().label("n"))
    last = counts.where(Assignment.keep == Keep.LAST).group_by(*cell).subquery()
    details = sa.select(last.c.user_id, last.c.item_id, Submission.created_at, _SCORE, last.c.n)
    for user, item, *attempt in plain_rows(details.join(Submission, Submission.id == last.c.id)):
        found[user][item] = (Attempt(*attempt),)
    return found


def plain_rows(query: sa.Executable) -> Iterator[Any]:
    """Without the ORM's work on each row, and never all in memory."""
    return chain.from_iterable(db.session.connection().execute(query).partitions(200))
