"""Finding a course's items, learners and submissions. What is another course's is not found."""

import sqlalchemy as sa
from flask import abort
from sqlalchemy.orm import joinedload

from app.assignments.scores import FILED_UNDER_ITEM
from app.database import db
from app.models.assignments import Assignment, Item
from app.models.courses import Course, Membership, Role
from app.models.submissions import Submission

WITH_ACCOUNT = joinedload(Membership.user, innerjoin=True)
"""For lists: a member whom the roster gave no name goes by the account's."""


def item_of(course: Course, item_id: int) -> Item:
    found = sa.select(Item).join(Assignment).where(Assignment.course_id == course.id)
    return db.session.scalar(found.where(Item.id == item_id)) or abort(404)


def learner_of(course: Course, member_id: int) -> Membership:
    found = sa.select(Membership).filter_by(id=member_id, course_id=course.id, role=Role.LEARNER)
    return db.session.scalar(found) or abort(404)


def submission_of(course: Course, submission_id: int) -> tuple[Submission, Item, Membership]:
    found = db.session.execute(of_course(course).where(Submission.id == submission_id)).first()
    submission, item, learner = found or abort(404)
    return submission, item, learner


def of_course(course: Course) -> sa.Select[Submission, Item, Membership]:
    """Learners' submissions for credit. Staff can try an item too, and that is left out."""
    return (
        sa.select(Submission, Item, Membership)
        .select_from(Item)
        .join(Assignment)
        .join(Submission, FILED_UNDER_ITEM)
        .join(Membership, _by_learner_of(course.id))
        .where(Assignment.course_id == course.id)
    )


def of_item(item: Item) -> sa.Select[Submission, Membership]:
    return (
        sa.select(Submission, Membership)
        .select_from(Submission)
        .join(Membership, _by_learner_of(item.assignment.course_id))
        .where(filed_under(item))
    )


def learner_ids(course_id: int) -> sa.Select[int]:
    return sa.select(Membership.user_id).filter_by(course_id=course_id, role=Role.LEARNER)


def filed_under(item: Item) -> sa.ColumnElement[bool]:
    same_context = Submission.context == item.assignment.context
    return same_context & (Submission.exercise_id == item.exercise_id)


def _by_learner_of(course_id: int) -> sa.ColumnElement[bool]:
    return sa.and_(
        Membership.user_id == Submission.user_id,
        Membership.course_id == course_id,
        Membership.role == Role.LEARNER,
    )
