"""Giving learners more time or more attempts."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from app.assignments import exams
from app.database import db, writing
from app.models.assignments import Assignment, Extension, Sitting
from app.models.courses import Membership


def grant(
    assignment: Assignment,
    learners: Collection[Membership],
    due_at: datetime | None = None,
    extra_minutes: int | None = None,
    extra_attempts: int | None = None,
) -> None:
    """Whatever is not given stays as each learner had it."""
    given = {"due_at": due_at, "extra_minutes": extra_minutes, "extra_attempts": extra_attempts}
    user_ids = [learner.user_id for learner in learners]
    with writing(assignment):
        held = db.session.scalars(sa.select(Extension).filter_by(assignment_id=assignment.id))
        extensions = {extension.user_id: extension for extension in held}
        for key in user_ids:
            extension = extensions.get(key) or Extension(assignment_id=assignment.id, user_id=key)
            for name, value in given.items():
                if value is not None:
                    setattr(extension, name, value)
            db.session.add(extension)
        exams.expect_more(Sitting.assignment_id == assignment.id, Sitting.user_id.in_(user_ids))


def withdraw(assignment: Assignment, learners: Collection[Membership]) -> None:
    _delete(Extension, assignment, learners)


def restart_clock(assignment: Assignment, learners: Collection[Membership]) -> None:
    """They may start the exam again, with the same questions and the answers they had."""
    _delete(Sitting, assignment, learners)


def _delete(
    table: type[Extension | Sitting], assignment: Assignment, learners: Collection[Membership]
) -> None:
    theirs = table.user_id.in_([learner.user_id for learner in learners])
    with writing():
        db.session.execute(sa.delete(table).where(table.assignment_id == assignment.id, theirs))
