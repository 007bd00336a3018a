"""Taking a submission. Pages, the API and expiring clocks all come through `submit`."""

import hmac
from datetime import datetime

import sqlalchemy as sa
from flask import abort, current_app

from app.database import db, writing
from app.errors import Refused
from app.jobs import queue
from app.models.accounts import User
from app.models.base import now
from app.models.exercises import Exercise
from app.models.jobs import Job, Lane, Priority
from app.models.submissions import Submission
from app.practice.drafts import check_text
from app.practice.rules import Rules, rules_for
from app.practice.tasks import grade_submission
from app.security import limiter
from grader.folder import Kind
from grader.sandbox import unavailable_reason

rate_limited = limiter.shared_limit("60 per minute", "answers")
"""For every view that sends a learner's answer to the grader."""

_KEYED = sa.select(Submission).filter_by(user_id=sa.bindparam("user"), key=sa.bindparam("key"))
_JOB = sa.select(Job).filter_by(submission_id=sa.bindparam("id"), task=grade_submission.name)


def submit(
    user: User,
    exercise: Exercise,
    context: str,
    text: str,
    key: str,
    *,
    variant: int | None = None,
    at: datetime | None = None,
) -> Submission:
    """Stores and queues an answer, or returns the submission that `key` has already made.

    `variant` is the one that the learner was shown. `at` is when the answer arrived.
    """
    at = at or now()
    check_text(text)
    check_gradable(exercise)
    # Locking the learner keeps simultaneous requests from slipping past an attempt limit.
    with writing(user):
        if earlier := db.session.scalar(_KEYED, {"user": user.id, "key": key}):
            if (earlier.exercise_id, earlier.context, earlier.text) != (exercise.id, context, text):
                raise Refused("That key has already been used for another submission.", 409)
            return earlier
        rules = rules_for(user, exercise, context, at)
        if rules.closed:
            raise Refused(rules.closed, 403)
        due = variant_for(user, rules)
        if variant not in {None, due}:
            raise Refused("This question has changed, or was answered elsewhere. Reload it.", 409)
        submission = Submission(
            user_id=user.id,
            exercise_id=exercise.id,
            version_id=rules.version.id,
            context=context,
            key=key,
            text=text,
            variant=due,
            created_at=at,
        )
        db.session.add(submission)
        db.session.flush()
        queue.enqueue(
            grade_submission,
            user.id,
            submission_id=submission.id,
            lane=lane_of(exercise.kind),
            priority=Priority.INSTANT if exercise.kind == Kind.QUIZ else Priority.LIVE,
            counterexample=rules.counterexample,
            for_credit=rules.for_credit,
        )
    return submission


def check_gradable(exercise: Exercise) -> None:
    if exercise.kind == Kind.LESSON:
        raise Refused("A lesson takes no answer.")
    if exercise.kind == Kind.CODE and (reason := unavailable_reason()):
        raise Refused(reason, 503)


def lane_of(kind: Kind) -> Lane:
    return Lane.TEXT if kind == Kind.WRITTEN else Lane.CODE


def job_of(submission: Submission) -> Job | None:
    """The job that gives the first grading. It is forgotten some time after it is done."""
    return db.session.scalar(_JOB, {"id": submission.id})


def numbered(user: User, submission_id: int) -> Submission:
    found = sa.select(Submission).filter_by(id=submission_id, user_id=user.id)
    return db.session.scalar(found) or abort(404)


def own(user: User, exercise_id: int, context: str) -> sa.Select[Submission]:
    """The user's submissions, newest first."""
    found = sa.select(Submission).filter_by(
        user_id=user.id, exercise_id=exercise_id, context=context
    )
    return found.order_by(Submission.id.desc())


def attempts_spent(user: User, exercise_id: int, context: str) -> int:
    """A submission counts from its arrival, until its grading says otherwise."""
    spent = own(user, exercise_id, context).where(Submission.spends_attempt).order_by(None)
    return db.session.scalar(spent.with_only_columns(sa.func.count())) or 0


def variant_for(user: User, rules: Rules) -> int:
    """The draw for the user's next attempt at a quiz question. Reloading does not change it."""
    if rules.version.exercise.kind != Kind.QUIZ:
        return 0
    if rules.variant is not None:
        return rules.variant
    spent = attempts_spent(user, rules.version.exercise_id, rules.context)
    return secret_number(f"variant {user.id} {rules.version.id} {rules.context} {spent}")


def secret_number(subject: str) -> int:
    """Always the same for a subject, and not to be foreseen by a learner."""
    digest = hmac.digest(current_app.config["SECRET_KEY"].encode(), subject.encode(), "sha256")
    return int.from_bytes(digest[:4]) >> 1
