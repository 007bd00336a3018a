"""Handing in a draft for its learner, when time is up."""

from datetime import datetime

from app.database import db
from app.models.accounts import User
from app.models.exercises import Exercise
from app.models.submissions import Draft
from app.practice import submissions


def submit_draft(user: User, exercise: Exercise, draft: Draft, at: datetime) -> None:
    """Unless it adds nothing to the last submission. Doing it twice changes nothing."""
    last = db.session.scalar(submissions.own(user, exercise.id, draft.context).limit(1))
    if draft.goes_beyond(last):
        # A client's key cannot hold a space, so none can clash with this.
        key = f"{draft.context} {exercise.id} {draft.revision}"
        submissions.submit(user, exercise, draft.context, draft.text, key, at=at)
