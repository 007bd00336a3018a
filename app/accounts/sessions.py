"""Signing in and out."""

from datetime import timedelta

import sqlalchemy as sa
from flask import Flask, session
from flask_login import LoginManager, login_user, logout_user

from app.database import db, writing
from app.models.accounts import User
from app.models.base import now

logins = LoginManager()
logins.session_protection = None  # it would tie a session to one network address

_BY_KEY = sa.select(User).where(User.session_key == sa.bindparam("key"))


def install(app: Flask) -> None:
    logins.init_app(app)
    logins.user_loader(_load)


def _load(session_key: str) -> User | None:
    user = db.session.scalar(_BY_KEY, {"key": session_key})
    if user and now() - user.seen_at > timedelta(days=1):
        with writing():
            user.seen_at = now()
        session.modified = True  # renews the cookie
    return user


def sign_in(user: User) -> None:
    # A page left open by the previous user must not be able to write as this one.
    session.pop("csrf_token", None)
    session.permanent = True
    login_user(user)


def sign_out() -> None:
    logout_user()
    session.clear()
