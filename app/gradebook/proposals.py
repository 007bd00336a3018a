"""What a regrade's gradings would do to each learner, and putting them in force."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.orm import aliased

from app.assignments import terms
from app.assignments.scores import plain_rows, settled_score
from app.assignments.scoring import Attempt, score_item
from app.database import db
from app.gradebook import trail, work
from app.models.assignments import Item, Override
from app.models.courses import Membership
from app.models.grades import Action, Proposal, Regrade
from app.models.submissions import Grading, Marker, Submission
from app.practice.gradings import OUTCOME
from grader.folder import Kind
from grader.report import percent

ROUNDING = 1e-9
MARKED_BY_STAFF = (
    sa.exists()
    .where(Grading.id == Submission.grading_id, Grading.marker == Marker.STAFF)
    .correlate_except(Grading)
)


class Effect(Struct, frozen=True):
    """One learner's score for the item: after late penalties, before slip days and overrides."""

    user_id: int
    before: float
    after: float
    falls: bool
    """With any number of slip days."""
    overridden: bool


class Histories(NamedTuple):
    before: list[Attempt]
    after: list[Attempt]


def effects(regrade: Regrade, user_id: int | None = None) -> list[Effect]:
    """Of the undecided proposals, on those whose score changes. The largest fall comes first."""
    item, histories = regrade.item, _histories(regrade, user_id)
    usual, scores = item.assignment.due_at, _scorer(item)
    # Nobody's due time is before the assignment's, so only these learners' own times matter.
    late = [
        key
        for key, both in histories.items()
        if any(attempts and attempts[-1].arrival > usual for attempts in both)
    ]
    own = terms.terms_for([item.assignment], learners(item, late).values())
    dues = {key: each.deadline.due for (_, key), each in own.items()}
    ruled = sa.select(Override.user_id).filter_by(item_id=item.id)
    overridden = set(db.session.scalars(ruled.where(Override.excused | (Override.score >= 0))))
    found = []
    for key, both in histories.items():
        before, after = (scores(dues.get(key, usual), attempts) for attempts in both)
        rises = [new - old for old, new in zip(before, after, strict=True)]
        if max(map(abs, rises)) > ROUNDING:
            falls = min(rises) < -ROUNDING
            found.append(Effect(key, before[0], after[0], falls, key in overridden))
    return sorted(found, key=lambda each: (not each.falls, each.after - each.before, each.user_id))


def learners(item: Item, user_ids: Collection[int]) -> dict[int, Membership]:
    found = sa.select(Membership).filter_by(course_id=item.assignment.course_id)
    found = found.where(Membership.user_id.in_(user_ids)).options(work.WITH_ACCOUNT)
    return {member.user_id: member for member in db.session.scalars(found)}


def _scorer(item: Item) -> Callable[[datetime, Sequence[Attempt]], list[float]]:
    """Scores the item alone, with each number of slip days that could be spent, from none."""
    course, policy = item.assignment.course, terms.policy_of(item.assignment)
    zone, choices = course.zone, min(course.slip_days, policy.slip_days) + 1

    def scores(due: datetime, attempts: Sequence[Attempt]) -> list[float]:
        if not attempts:
            return [0.0] * choices
        if attempts[-1].arrival <= due:
            return [score_item(policy, attempts, due, 0, zone).score] * choices
        return [score_item(policy, attempts, due, days, zone).score for days in range(choices)]

    return scores


def _histories(regrade: Regrade, user_id: int | None) -> dict[int, Histories]:
    """By user, for those who have a proposal that differs from its submission's grading."""
    new = aliased(Grading)
    attempts = (
        sa.select(Submission.user_id, Submission.created_at)
        .add_columns(Submission.spends_attempt, settled_score(Submission))
        .add_columns(new.spends_attempt, settled_score(new))
        .select_from(Submission)
        .outerjoin(Proposal, (Proposal.submission_id == Submission.id) & _adoptable(regrade))
        .outerjoin(new, new.id == Proposal.grading_id)
        .where(work.filed_under(regrade.item), *_whose(user_id))
        .where(Submission.user_id.in_(work.learner_ids(regrade.item.assignment.course_id)))
        .order_by(Submission.id)
    )
    histories = defaultdict[int, Histories](lambda: Histories([], []))
    for user, arrival, spends, score, will_spend, new_score in plain_rows(attempts):
        if spends:
            histories[user].before.append(Attempt(arrival, score))
        if will_spend is None:  # no proposal, so it stays as it is
            will_spend, new_score = spends, score
        if will_spend:
            histories[user].after.append(Attempt(arrival, new_score))
    return {user: both for user, both in histories.items() if both.before != both.after}


def _whose(user_id: int | None) -> list[sa.ColumnElement[bool]]:
    return [Submission.user_id == user_id] if user_id else []


def _adoptable(regrade: Regrade) -> sa.ColumnElement[bool]:
    """Staff's marks give way only by the instructor's separate choice."""
    undecided = (Proposal.regrade_id == regrade.id) & ~Proposal.decided
    return undecided & ~MARKED_BY_STAFF if regrade.item.exercise.kind == Kind.WRITTEN else undecided


def decide(regrade: Regrade, user_id: int | None = None) -> Sequence[Effect]:
    """Adopts the undecided proposals, but for learners whose score would fall and may not.

    Call it in a transaction that holds the item.
    """
    found = effects(regrade, user_id)
    kept = {each.user_id for each in found if each.falls and not regrade.may_fall}
    undecided = sa.and_(
        Proposal.regrade_id == regrade.id,
        ~Proposal.decided,
        Proposal.submission_id == Submission.id,
        *_whose(user_id),
    )
    adopted = undecided & Submission.user_id.not_in(kept)
    if not regrade.marks_again:
        adopted &= ~MARKED_BY_STAFF
    connection = db.session.connection()
    connection.execute(sa.update(Proposal).where(adopted).values(replaced_id=Submission.grading_id))
    _make_current(undecided & Proposal.replaced_id.is_not(None), Proposal.grading_id)
    connection.execute(sa.update(Proposal).where(undecided).values(decided=True))
    said = [(each.user_id, _describe(regrade, each, each.user_id in kept)) for each in found]
    trail.note_each(regrade.item, regrade.author_id, Action.REGRADE, said)
    return found


def _describe(regrade: Regrade, effect: Effect, is_kept: bool) -> str:
    number = regrade.new_version.number
    before, after = percent(effect.before), percent(effect.after)
    if is_kept:
        said = f"Kept {before}, where version {number} gives {after}."
    else:
        said = f"Regraded with version {number}, from {before} to {after}."
    return said + " The override stands." * effect.overridden


def restore(regrade: Regrade) -> int:
    """Puts back the gradings that were replaced, but for marks given since. Says how many."""
    in_force = sa.and_(
        Proposal.regrade_id == regrade.id,
        Proposal.submission_id == Submission.id,
        Proposal.grading_id == Submission.grading_id,
    )
    return _make_current(in_force, Proposal.replaced_id)


def _make_current(which: sa.ColumnElement[bool], grading_id: sa.SQLColumnExpression[object]) -> int:
    """In one statement, since every other writer waits for it."""
    copied = {name: getattr(Grading, name) for name in OUTCOME}
    change = sa.update(Submission).where(which, Grading.id == grading_id)
    return db.session.connection().execute(change.values(grading_id=Grading.id, **copied)).rowcount
