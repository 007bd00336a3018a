"""The audit trail: who changed whose grade, when and how."""

from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.orm import aliased, joinedload

from app.database import db, writing
from app.models.accounts import User
from app.models.assignments import Item
from app.models.courses import Course, Membership
from app.models.grades import Action, Change


def note(
    item: Item, learner_id: int | None, author_id: int | None, action: Action, description: str
) -> None:
    """Call it in the transaction that makes the change."""
    note_each(item, author_id, action, [(learner_id, description)])


def note_each(
    item: Item, author_id: int | None, action: Action, notes: Iterable[tuple[int | None, str]]
) -> None:
    """Each is a learner's id and a description."""
    shared = {
        "course_id": item.assignment.course_id,
        "item_id": item.id,
        "author_id": author_id,
        "action": action,
        "subject": f"{item.assignment.title}: {item.exercise.title}",
    }
    if rows := [shared | {"learner_id": key, "description": text} for key, text in notes]:
        with writing():
            db.session.connection().execute(sa.insert(Change), rows)


def of_course(course: Course) -> sa.Select[Change, Membership, User]:
    """Newest first, each with its learner and its author, where they still exist."""
    author = aliased(User)
    is_learner = (Membership.user_id == Change.learner_id) & (Membership.course_id == course.id)
    return (
        sa.select(Change, Membership, author)
        .outerjoin(Membership, is_learner)
        .outerjoin(author, author.id == Change.author_id)
        .where(Change.course_id == course.id)
        .options(joinedload(Membership.user))
        .order_by(Change.id.desc())
    )
