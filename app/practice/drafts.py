"""Answers in progress."""

from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User
from app.models.base import now
from app.models.exercises import Exercise
from app.models.submissions import Draft
from app.practice.rules import rules_for

MAX_CHARACTERS = 100_000


def check_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Refused(f"An answer can have at most {MAX_CHARACTERS:,} characters.", 413)
    if "\0" in text:
        raise Refused("This is not text: it contains a NUL character.")


def find(user: User, exercise: Exercise, context: str) -> Draft | None:
    return db.session.get(Draft, (user.id, exercise.id, context), populate_existing=True)


def save(user: User, exercise: Exercise, context: str, text: str, revision: int) -> Draft:
    """Replaces the draft if `revision` is its latest. Either way, gives the draft that stands."""
    check_text(text)
    with writing(user):
        if reason := rules_for(user, exercise, context).closed:
            raise Refused(reason, 403)
        draft = find(user, exercise, context)
        if draft is None:
            draft = Draft(user_id=user.id, exercise_id=exercise.id, context=context)
            db.session.add(draft)
        elif draft.revision != revision or draft.text == text:
            return draft
        draft.text, draft.revision, draft.saved_at = text, revision + 1, now()
    return draft
