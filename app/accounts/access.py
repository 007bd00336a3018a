"""Decorators that say who may use a view."""

from collections.abc import Callable
from functools import wraps
from typing import NoReturn

from flask import abort, redirect, request, url_for
from flask_login import current_user

from app import current
from app.accounts.sessions import sign_in
from app.database import db, writing
from app.errors import Refused, wants_json
from app.models.accounts import User
from app.security import limiter

GUESTS_PER_ADDRESS = "1200 per minute"


def me() -> User:
    """The signed-in user or guest, inside a view that requires one."""
    user: User = current_user._get_current_object()
    return user


def guard[**P, R](check: Callable[[], None]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Makes a view decorator of a function that aborts unless the request may go on."""

    def decorate(view: Callable[P, R]) -> Callable[P, R]:
        @wraps(view)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
            check()
            return view(*args, **kwargs)

        return guarded

    return decorate


def require_learner() -> None:
    """Anybody signed in. Where guests are allowed, opening a page makes a visitor one."""
    if current_user.is_authenticated:
        return
    # A script's request comes from an open page whose session has ended. Its work must wait for
    # its owner to sign in again, not go to a new guest.
    if not current.settings().allows_guests or request.method != "GET" or wants_json():
        _ask_to_sign_in()
    guest = User()
    with limiter.limit(GUESTS_PER_ADDRESS, scope="guests"), writing():
        db.session.add(guest)
    sign_in(guest)


def require_account() -> None:
    if not current_user.is_authenticated or me().is_guest:
        _ask_to_sign_in()


def require_admin() -> None:
    require_account()
    if not me().is_admin:
        abort(403)


learner_required = guard(require_learner)
account_required = guard(require_account)
admin_required = guard(require_admin)


def _ask_to_sign_in() -> NoReturn:
    if wants_json():
        raise Refused("You are signed out. Sign in again to go on.", 401)
    back = request.full_path.removesuffix("?") if request.method == "GET" else None
    abort(redirect(url_for("accounts.login", next=back)))
