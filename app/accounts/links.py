"""One-time links. Only a hash of each is stored."""

import hashlib
from datetime import timedelta

import sqlalchemy as sa

from app import current
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import Link, Purpose, User, new_secret
from app.models.base import now

FIRST_ADMIN_LIFETIME = timedelta(days=7)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue(purpose: Purpose, user: User | None, lifetime: timedelta) -> str:
    """The token of a new link."""
    token = new_secret()
    with writing():
        db.session.add(
            Link(token_hash=digest(token), purpose=purpose, user=user, expires_at=now() + lifetime)
        )
    return token


def password_link(user: User, lifetime: timedelta) -> str:
    """The whole address at which the user can choose a password."""
    return f"{current.settings().base_url}/password/{issue(Purpose.PASSWORD, user, lifetime)}"


def find(purpose: Purpose, token: str) -> Link:
    link = db.session.scalar(
        sa.select(Link)
        .where(Link.token_hash == digest(token), Link.purpose == purpose, Link.expires_at > now())
        .with_for_update()
    )
    if link is None:
        raise Refused("This link has expired or has already been used.", 404)
    return link


def redeem(purpose: Purpose, token: str) -> User | None:
    """Uses the link up, with all others for the same purpose and user. Gives that user."""
    with writing():
        user = find(purpose, token).user
        db.session.execute(sa.delete(Link).where(Link.purpose == purpose, Link.user == user))
    return user


def revoke(user: User) -> None:
    """Ends the user's password links. Staff may hold one from when the account mattered less."""
    with writing():
        db.session.execute(sa.delete(Link).filter_by(user_id=user.id, purpose=Purpose.PASSWORD))


def first_admin_token() -> str | None:
    """A new link's token, for as long as there is no administrator."""
    if db.session.scalar(sa.select(User.id).where(User.is_admin).limit(1)):
        return None
    return issue(Purpose.FIRST_ADMIN, None, FIRST_ADMIN_LIFETIME)
