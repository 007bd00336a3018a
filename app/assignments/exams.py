"""Sitting a timed exam, and collecting the drafts when it ends."""

from collections.abc import Collection
from datetime import datetime, timedelta

import sqlalchemy as sa

from app.assignments import terms
from app.courses.access import membership_of
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User
from app.models.assignments import Assignment, Extension, Sitting
from app.models.base import now
from app.models.courses import Membership, Role
from app.models.exercises import Exercise
from app.models.submissions import Draft
from app.practice.collecting import submit_draft

GRACE = timedelta(seconds=1)
"""For a submission that arrived in time to be stored."""


def start(assignment: Assignment, learner: Membership) -> None:
    """Starting again changes nothing."""
    with writing(learner.user):
        own = terms.own_terms(assignment, learner)
        if own.sitting:
            return
        if not (assignment.is_exam and own.deadline.opens <= now() < own.deadline.closes):
            raise Refused("This is not an exam that can be started now.", 403)
        db.session.add(Sitting(assignment_id=assignment.id, user_id=learner.user_id))


def hand_in(assignment: Assignment, learner: Membership) -> None:
    with writing(learner.user):
        own = terms.own_terms(assignment, learner)
        if own.sitting is None:
            raise Refused("You have not started this exam.", 409)
        if now() < own.deadline.closes:
            own.sitting.finished_at, own.sitting.collected = now(), False
        collect(assignment, learner.user)


def ended() -> list[tuple[Assignment, User]]:
    """The sittings whose time is up, and whose drafts have yet to be collected."""
    at = now() - GRACE
    uncollected = sa.select(Sitting.assignment_id).where(Sitting.collected == sa.false())
    running = db.session.scalars(sa.select(Assignment).where(Assignment.id.in_(uncollected)))
    return [(exam, user) for exam in running.all() for user in _out_of_time(exam, at)]


def _out_of_time(exam: Assignment, at: datetime) -> list[User]:
    """This runs throughout an exam, so the database leaves out those who must still have time."""
    sittings = (
        sa.select(User, Membership.extra_time, Extension, Sitting)
        .select_from(Sitting)
        .where(Sitting.assignment_id == exam.id, Sitting.collected == sa.false())
        .join(Sitting.user)
        .join(Membership, Membership.user_id == User.id)
        .where(Membership.course_id == exam.course_id, Membership.role == Role.LEARNER)
        .outerjoin(Extension, (Extension.assignment_id == exam.id) & (Extension.user_id == User.id))
    )
    if at <= exam.closes_at:
        has_had_long = Sitting.started_at < at - timedelta(minutes=exam.minutes or 0)
        sittings = sittings.where(has_had_long | Sitting.finished_at.is_not(None))
    return [
        user
        for user, extra_time, extension, sitting in db.session.execute(sittings)
        if terms.terms_of(exam, extra_time, extension, sitting).deadline.closes < at
    ]


def collect(assignment: Assignment, user: User) -> None:
    """Submits each draft that is newer than its last submission, as arriving at the end. Once."""
    with writing(user):
        learner = membership_of(user.id, assignment.course_id)
        own = learner and terms.own_terms(assignment, learner)
        if not own or not own.sitting or own.sitting.collected or own.deadline.closes > now():
            return
        drafts = sa.select(Draft, Exercise).join(Exercise)
        drafts = drafts.where(Draft.user_id == user.id, Draft.context == assignment.context)
        drafts = drafts.where(Exercise.id.in_([item.exercise_id for item in assignment.items]))
        for draft, exercise in db.session.execute(drafts).all():
            _submit(user, exercise, draft, own.deadline.closes)
        own.sitting.collected = True


def _submit(user: User, exercise: Exercise, draft: Draft, at: datetime) -> None:
    try:
        submit_draft(user, exercise, draft, at)
    except Refused as refusal:
        if refusal.code != 403:  # which is for having no attempt left
            raise


def expect_more(*which: sa.ColumnElement[bool]) -> None:
    """Call it when sittings' ends move, so that their drafts are collected again."""
    with writing():
        db.session.execute(sa.update(Sitting).where(*which).values(collected=False))


def set_extra_time(learners: Collection[Membership], percent: int) -> None:
    with writing():
        expect_more(Sitting.user_id.in_([m.user_id for m in learners if m.extra_time < percent]))
        for learner in learners:
            learner.extra_time = percent
