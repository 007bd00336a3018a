"""Finding, registering and changing accounts."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from blinker import Namespace
from sqlalchemy.exc import IntegrityError

from app.accounts import links
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import Token, User, new_secret
from app.models.jobs import Job
from app.models.submissions import Submission

adopted = Namespace().signal("adopted")
"""Sent with the user and `guest`, so that other features can move the guest's rows too."""


def fold(login: str | None) -> str:
    """A username or email as it is stored and compared."""
    return unicodedata.normalize("NFKC", login or "").strip().casefold()


def find(login: str) -> User | None:
    """By username or email. No account's username is another's email."""
    login = fold(login)
    return db.session.scalar(
        sa.select(User).where((User.username == login) | (User.email == login))
    )


@contextmanager
def claiming_names() -> Iterator[None]:
    """A transaction that sets a username or email, which a form has found to be free."""
    try:
        with writing():
            yield
    except IntegrityError as error:
        raise Refused("Somebody has just taken that username or email.", 409) from error


def set_password(user: User, password_hash: str) -> None:
    """Also ends every session of the user, and revokes every token and link."""
    with writing():
        links.revoke(user)
        db.session.execute(sa.delete(Token).where(Token.user_id == user.id))
        user.password_hash, user.session_key = password_hash, new_secret()


def adopt_practice(user: User, guest: User) -> None:
    """Moves a guest's work to the account that the guest signs in to."""
    with writing(user):
        # A key is unique only among one user's submissions.
        taken = sa.select(Submission.key).filter_by(user_id=user.id)
        clashing = sa.select(Submission).filter_by(user_id=guest.id)
        for submission in db.session.scalars(clashing.where(Submission.key.in_(taken))).all():
            submission.key = new_secret()
        for owner in (Submission.user_id, Job.owner_id):
            moving = sa.update(owner.class_).where(owner == guest.id)
            db.session.execute(moving.values({owner: user.id}))
        adopted.send(user, guest=guest)
