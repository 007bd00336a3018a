from datetime import timedelta

import sqlalchemy as sa

from app.database import db, writing
from app.jobs.registry import chore
from app.models.accounts import Link, User
from app.models.base import now
from app.security import SESSION_LIFETIME

GUEST_LIFETIME = SESSION_LIFETIME + timedelta(days=2)
"""By then the cookie has expired, and with it the only way back to the guest's work."""
GUESTS_AT_ONCE = 200


@chore(every=timedelta(minutes=5))
def forget_abandoned_guests() -> None:
    abandoned = User.username.is_(None) & (User.seen_at < now() - GUEST_LIFETIME)
    some = sa.select(User.id).where(abandoned).limit(GUESTS_AT_ONCE)
    with writing():
        db.session.connection().execute(sa.delete(User).where(User.id.in_(some), abandoned))


@chore(every=timedelta(hours=1))
def forget_expired_links() -> None:
    with writing():
        db.session.connection().execute(sa.delete(Link).where(Link.expires_at < now()))
