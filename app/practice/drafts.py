"""Answers in progress.

When a guest signs in, both they and the account may have a draft in one place. The guest's stays
in the editor, and the account's is shelved: kept under a context that no page uses, until the
learner takes it back or discards it.
"""

import sqlalchemy as sa

from app.accounts.users import adopted
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User, new_secret
from app.models.base import now
from app.models.exercises import Exercise
from app.models.submissions import Draft, Submission
from app.practice.rules import rules_for

MAX_CHARACTERS = 100_000

_OF_EXERCISE = (
    sa.select(Draft)
    .filter_by(user_id=sa.bindparam("user"), exercise_id=sa.bindparam("exercise"))
    .order_by(Draft.saved_at.desc())
    .execution_options(populate_existing=True)
)


def check_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Refused(f"An answer can have at most {MAX_CHARACTERS:,} characters.", 413)
    if "\0" in text:
        raise Refused("This is not text: it contains a NUL character.")


def find(user: User, exercise: Exercise, context: str) -> Draft | None:
    return next((draft for draft in _all_of(user, exercise.id) if draft.context == context), None)


def shelved(user: User, exercise: Exercise, context: str) -> list[Draft]:
    return [each for each in _all_of(user, exercise.id) if each.context.startswith(_shelf(context))]


def save(
    user: User,
    exercise: Exercise,
    context: str,
    text: str,
    revision: int,
    follows: str | None = None,
) -> Draft:
    """Replaces the draft if `revision` is its latest. Either way, gives the draft that stands.

    `follows` is the text of a save that its page has had no reply to, which may be replaced too.
    """
    check_text(text)
    with writing(user):
        if reason := rules_for(user, exercise, context).closed:
            raise Refused(reason, 403)
        draft = find(user, exercise, context)
        if draft is None:
            draft = Draft(user_id=user.id, exercise_id=exercise.id, context=context)
            db.session.add(draft)
        elif draft.text == text or (draft.revision != revision and draft.text != follows):
            return draft
        else:
            revision = draft.revision
        draft.text, draft.revision, draft.saved_at = text, revision + 1, now()
    return draft


def swap(user: User, exercise: Exercise, context: str, name: str) -> None:
    """Exchanges the draft with the shelved one whose context is `name`."""
    with writing(user):
        other, draft = _named(user, exercise, context, name), find(user, exercise, context)
        assert draft
        words = draft.text
        save(user, exercise, context, other.text, draft.revision)
        other.text = words


def discard(user: User, exercise: Exercise, context: str, name: str) -> None:
    with writing(user):
        db.session.delete(_named(user, exercise, context, name))


def _all_of(user: User, exercise_id: int) -> list[Draft]:
    return list(db.session.scalars(_OF_EXERCISE, {"user": user.id, "exercise": exercise_id}))


def _shelf(context: str) -> str:
    return f"{context}/shelved/"


def _named(user: User, exercise: Exercise, context: str, name: str) -> Draft:
    for draft in shelved(user, exercise, context):
        if draft.context == name:
            return draft
    raise Refused("That draft has been discarded.", 404)


@adopted.connect
def _adopt(user: User, guest: User) -> None:
    for draft in db.session.scalars(sa.select(Draft).filter_by(user_id=guest.id)).all():
        own = db.session.get(Draft, (user.id, draft.exercise_id, draft.context))
        if own is None:
            draft.user_id = user.id
        elif draft.text.strip() and draft.text != own.text:
            if _is_only_copy(own):
                shelf = _shelf(own.context) + new_secret()
                db.session.add(
                    Draft(
                        user_id=user.id, exercise_id=own.exercise_id, context=shelf, text=own.text
                    )
                )
            own.text, own.revision, own.saved_at = draft.text, own.revision + 1, draft.saved_at


def _is_only_copy(draft: Draft) -> bool:
    same = sa.select(Submission.id).filter_by(
        user_id=draft.user_id, exercise_id=draft.exercise_id, text=draft.text
    )
    return bool(draft.text.strip()) and not db.session.scalar(same.limit(1))
