"""Whether learners have begun an assignment, after which no change may hide what they did."""

import sqlalchemy as sa

from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User
from app.models.assignments import Assignment, Item, Override, Sitting
from app.models.courses import Membership, Role
from app.models.submissions import Draft, Submission


def answered(assignment: Assignment) -> set[int]:
    """The ids of the items that have a learner's submission, or an override."""
    staff = sa.select(Membership.user_id).filter_by(course_id=assignment.course_id)
    submitted = sa.exists().where(
        Submission.context == assignment.context,
        Submission.exercise_id == Item.exercise_id,
        Submission.user_id.not_in(staff.where(Membership.role != Role.LEARNER)),
        Submission.user_id.not_in(sa.select(User.id).where(User.is_admin)),
    )
    overridden = sa.exists().where(Override.item_id == Item.id)
    items = sa.select(Item.id).filter_by(assignment_id=assignment.id)
    return set(db.session.scalars(items.where(submitted | overridden)))


def has_begun(assignment: Assignment) -> bool:
    sittings = sa.select(Sitting.user_id).filter_by(assignment_id=assignment.id).limit(1)
    return bool(db.session.scalar(sittings) or answered(assignment))


def refuse_if_begun(assignment: Assignment, consequence: str) -> None:
    if has_begun(assignment):
        raise Refused(f"Learners have begun “{assignment.title}”, so {consequence}.", 409)


def delete(assignment: Assignment) -> None:
    """With staff's trials of it."""
    with writing(assignment):
        refuse_if_begun(assignment, "it cannot be deleted")
        for table in (Submission, Draft):
            db.session.execute(sa.delete(table).filter_by(context=assignment.context))
        db.session.delete(assignment)
