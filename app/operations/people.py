"""What an administrator does to accounts."""

from datetime import timedelta

import sqlalchemy as sa

from app import searching
from app.accounts import links
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User
from app.models.grades import Sample

LINK_LIFETIME = timedelta(days=3)


def matching(search: str) -> sa.Select[User]:
    """The accounts with every word in their name, username or email. Guests have none."""
    found = sa.select(User).where(User.username.is_not(None)).order_by(User.username)
    columns = (User.username, User.email, User.first_name, User.last_name)
    return found.where(*searching.conditions(search, columns))


def set_rights(admin: User, user: User, *, may_teach: bool, is_admin: bool) -> None:
    with writing(*_in_order(admin, user)):
        if not is_admin:
            _keep_an_administrator(admin, user)
        if may_teach > user.may_teach or is_admin > user.is_admin:
            links.revoke(user)
        user.may_teach, user.is_admin = may_teach, is_admin


def delete(admin: User, user: User) -> None:
    """The foreign keys take the account's work with it. Exercises that it wrote stay."""
    with writing(*_in_order(admin, user)):
        _keep_an_administrator(admin, user)
        _keep_the_sample_whole(user)
        db.session.execute(sa.delete(User).where(User.id == user.id))


def _in_order(*locked: User) -> list[User]:
    return sorted(locked, key=lambda user: user.id)


def _keep_the_sample_whole(user: User) -> None:
    """The row that marks the sample course would go too, and nothing could then remove it."""
    marked_by = (Sample.instructor_id == user.id) | (Sample.learner_id == user.id)
    if db.session.scalar(sa.select(Sample).where(marked_by)):
        raise Refused(
            "The sample course needs this account. To delete both, run `centroid demo --remove`."
        )


def _keep_an_administrator(admin: User, user: User) -> None:
    """Whoever acts is left in office, even if two act on each other at once."""
    if user == admin or not admin.is_admin:
        raise Refused("Only another administrator can do that to your account.", 403)
