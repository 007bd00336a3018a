"""Keeps each card in step with the results that its learner has been shown.

A card is made again from its submissions whenever one is graded, so a self-mark corrects the
review that it belongs to, and never counts as another.
"""

import dataclasses

import sqlalchemy as sa

from app.database import db, writing
from app.models.accounts import User
from app.models.exercises import Exercise
from app.models.interviews import INTERVIEW, Interview
from app.models.review import REVIEW, Card
from app.models.submissions import PRACTICE, Submission
from app.practice.gradings import graded
from app.review import memory
from grader.folder import Kind
from grader.report import Verdict

REMEMBERED = 100
"""How many of the latest submissions are replayed, which bounds the cost to grading."""

_USER, _EXERCISE = (sa.bindparam(name, type_=sa.Integer) for name in ("user", "exercise"))
_FINISHED = sa.select(Interview.context).where(
    Interview.user_id == _USER, Interview.finished_at.is_not(None)
)
_HISTORY = (
    sa.select(Submission.context, Submission.created_at, Submission.verdict, Submission.score)
    .where(Submission.user_id == _USER, Submission.exercise_id == _EXERCISE)
    .where(Submission.spends_attempt)
    .where(
        (Submission.context == PRACTICE)
        | Submission.context.startswith(f"{REVIEW}-")
        | Submission.context.in_(_FINISHED)
    )
    .order_by(Submission.id.desc())
    .limit(REMEMBERED)
)
_LOCK = sa.select(User.id).where(User.id == _USER).with_for_update(key_share=True)
_FORGET = sa.delete(Card).where(Card.user_id == _USER, Card.exercise_id == _EXERCISE)
_STORE = sa.insert(Card)


@graded.connect
def _follow_grading(submission: Submission) -> None:
    if submission.context.partition("-")[0] in {PRACTICE, REVIEW, INTERVIEW}:
        refresh(submission.user_id, submission.exercise)


def refresh(user_id: int, exercise: Exercise) -> None:
    key = {"user": user_id, "exercise": exercise.id}
    with writing():
        db.session.flush()
        # Ready-made statements on the bare connection: this is on the path of every verdict.
        connection = db.session.connection()
        connection.execute(_LOCK, key)
        connection.execute(_FORGET, key)
        if attempts := _attempts(connection, key):
            known = memory.replay(attempts, is_code=exercise.kind == Kind.CODE)
            owner = {"user_id": user_id, "exercise_id": exercise.id}
            connection.execute(_STORE, owner | dataclasses.asdict(known))


def adopt(user: User, guest: User) -> None:
    """Follows any move of a guest's submissions to the user."""
    known = sa.select(Exercise).join(Card).where(Card.user_id == guest.id)
    for exercise in db.session.scalars(known).all():
        refresh(user.id, exercise)


def _attempts(connection: sa.Connection, key: dict[str, int]) -> list[memory.Attempt]:
    """Of an interview only the last answer counts, and no answer does until it is fully marked."""
    attempts, seen = [], set()
    for context, at, verdict, score in connection.execute(_HISTORY, key).all():
        superseded = context in seen and context.startswith(INTERVIEW)
        seen.add(context)
        if not superseded and score is not None and verdict != Verdict.PENDING:
            attempts.append(memory.Attempt(at, score))
    return sorted(attempts, key=lambda attempt: attempt.at)
