"""All that a user may take away: their own words, and whatever the pages would show them."""

from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import joinedload
from werkzeug.exceptions import HTTPException

from app.database import db
from app.models.accounts import User
from app.models.base import Base
from app.models.exercises import Exercise
from app.models.submissions import Draft, Submission
from app.models.written import Dispute
from app.practice import feedback
from app.practice.rules import Rules, rules_for, withheld

# The machinery's own rows, and those with marks that may not be released yet.
NOT_COPIED = {"links", "cards", "overrides", "submissions", "drafts"}
SECRET_ENDINGS = ("hash", "key", "secret", "seed", "token")


def of(user: User) -> dict[str, Any]:
    users = Base.metadata.tables["users"]
    data: dict[str, Any] = {"account": _rows(users, users.c.id == user.id)[0]}
    for table in Base.metadata.sorted_tables:
        if "user_id" in table.columns and table.name not in NOT_COPIED:
            data[table.name] = _rows(table, table.c.user_id == user.id)
    return data | _answers(user) | {"disputes": _disputes(user)}


def _rows(table: sa.Table, own: sa.ColumnElement[bool]) -> list[dict[str, Any]]:
    columns = [column for column in table.columns if not column.name.endswith(SECRET_ENDINGS)]
    rows = db.session.execute(sa.select(*columns).where(own).order_by(*table.primary_key))
    return [{str(name): value for name, value in row.items()} for row in rows.mappings()]


def _answers(user: User) -> dict[str, Any]:
    closed = withheld(user)

    @cache
    def rules_in(exercise: Exercise, context: str) -> Rules | None:
        try:
            return rules_for(user, exercise, context)
        except HTTPException:
            return None

    def words(exercise: Exercise, answer: Submission | Draft) -> dict[str, Any]:
        about = {"exercise": exercise.slug, "context": answer.context}
        if exercise.id in closed and not rules_in(exercise, answer.context):
            return about | {"withheld": closed[exercise.id]}
        return about | {"text": answer.text}

    def outcome(submission: Submission) -> dict[str, Any]:
        rules = rules_in(submission.exercise, submission.context)
        shown = rules and feedback.shown(submission, rules)
        return {"id": submission.id, "created_at": submission.created_at, "feedback": shown}

    submissions = sa.select(Submission).filter_by(user_id=user.id).order_by(Submission.id)
    submissions = submissions.options(*map(joinedload, (Submission.exercise, Submission.grading)))
    drafts = sa.select(Exercise, Draft).join(Draft).where(Draft.user_id == user.id)
    return {
        "submissions": [words(s.exercise, s) | outcome(s) for s in db.session.scalars(submissions)],
        "drafts": [words(exercise, draft) for exercise, draft in db.session.execute(drafts)],
    }


def _disputes(user: User) -> list[dict[str, Any]]:
    own = sa.select(Submission.id).filter_by(user_id=user.id)
    return _rows(Base.metadata.tables["disputes"], Dispute.submission_id.in_(own))
