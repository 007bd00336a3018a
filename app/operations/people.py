"""What an administrator does to accounts."""

from datetime import timedelta

import sqlalchemy as sa

from app.accounts import links, users
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import Link, Purpose, User

LINK_LIFETIME = timedelta(days=3)


def matching(search: str) -> sa.Select[User]:
    """The accounts with every word in their name, username or email. Guests have none."""
    found = sa.select(User).where(User.username.is_not(None)).order_by(User.username)
    for word in search.split()[:8]:
        # SQLite ignores case only in ASCII, so the usual spelling of a name is tried too.
        spellings = {word, users.fold(word), word.title()}
        columns = (User.username, User.email, User.first_name, User.last_name)
        matches = (c.icontains(text, autoescape=True) for c in columns for text in spellings)
        found = found.where(sa.or_(*matches))
    return found


def set_rights(admin: User, user: User, *, may_teach: bool, is_admin: bool) -> None:
    with writing(*_in_order(admin, user)):
        if not is_admin:
            _keep_an_administrator(admin, user)
        if may_teach > user.may_teach or is_admin > user.is_admin:
            # An instructor may hold a link that was issued while this was a learner's account.
            db.session.execute(sa.delete(Link).filter_by(user_id=user.id, purpose=Purpose.PASSWORD))
        user.may_teach, user.is_admin = may_teach, is_admin


def password_token(user: User) -> str:
    return links.issue(Purpose.PASSWORD, user, LINK_LIFETIME)


def delete(admin: User, user: User) -> None:
    """The foreign keys take the account's work with it. Exercises that it wrote stay."""
    with writing(*_in_order(admin, user)):
        _keep_an_administrator(admin, user)
        db.session.execute(sa.delete(User).where(User.id == user.id))


def _in_order(*locked: User) -> list[User]:
    return sorted(locked, key=lambda user: user.id)


def _keep_an_administrator(admin: User, user: User) -> None:
    """Whoever acts is left in office, even if two act on each other at once."""
    if user == admin or not admin.is_admin:
        raise Refused("Only another administrator can do that to your account.", 403)
