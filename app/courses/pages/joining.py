"""Ways in: join codes, invitations and forgotten passwords."""

import sqlalchemy as sa
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_limiter.util import get_remote_address
from flask_login import current_user

from app import mail
from app.accounts import links, users
from app.accounts.access import account_required, me
from app.accounts.forms import NewPasswordForm
from app.accounts.views import per_address, registration
from app.courses import enrolment, forms
from app.courses.access import membership_of
from app.courses.tasks import mail_reset
from app.database import db, writing
from app.errors import Refused
from app.jobs import queue
from app.models.accounts import Purpose
from app.models.courses import Course, Membership, Role
from app.security import limiter

blueprint = Blueprint("joining", __name__)

NO_SUCH_CODE = "No course has that join code. Check it with your instructor."


def _has_account() -> bool:
    return bool(current_user.is_authenticated and not me().is_guest)


# Only wrong codes count, because a lecture hall shares one address. Guests cost nothing to make.
wrong_codes = limiter.shared_limit(
    "60 per minute",
    "join codes",
    key_func=lambda: f"user {me().id}" if _has_account() else get_remote_address(),
    deduct_when=lambda response: response.status_code == 404,
)


def _course(code: str) -> Course:
    if course := enrolment.course_with_code(code):
        return course
    raise Refused(NO_SUCH_CODE, 404)


def _home(course: Course) -> str:
    return url_for("assignments.index", course_id=course.id)


@blueprint.route("/join", methods=["GET", "POST"])
@wrong_codes
def enter_code() -> ResponseReturnValue:
    form = forms.CodeForm()
    if not form.validate_on_submit():
        return render_template("courses/code.html", form=form)
    if course := enrolment.course_with_code(form.code.data or ""):
        return redirect(url_for(".offer", code=course.join_code))
    form.code.errors = [NO_SUCH_CODE]
    return render_template("courses/code.html", form=form), 404


@blueprint.get("/join/<code>")
@wrong_codes
def offer(code: str) -> ResponseReturnValue:
    course = _course(code)
    if _has_account() and membership_of(me().id, course.id):
        return redirect(_home(course))
    return render_template("courses/join.html", course=course, has_account=_has_account())


@blueprint.post("/join/<code>")
@account_required
@wrong_codes
def join(code: str) -> ResponseReturnValue:
    course = _course(code)
    enrolment.join(course, me())
    flash(f"You have joined {course.title}.")
    return redirect(_home(course))


@blueprint.route("/join/<code>/register", methods=["GET", "POST"])
@wrong_codes
@per_address
def register(code: str) -> ResponseReturnValue:
    course = _course(code)
    return registration(
        f"Join {course.title}", lambda user: enrolment.join(course, user, made_account=True)
    )


def _held_place(token: str) -> Membership:
    user_id = links.find(Purpose.PASSWORD, token).user_id
    held = db.session.scalar(sa.select(Membership).filter_by(user_id=user_id, made_account=True))
    return held if held and enrolment.is_unused(held) else abort(404)


def _is_staff_of(course: Course) -> bool:
    """Staff hold everybody's links, and open them to see that they work."""
    own = membership_of(me().id, course.id)
    return me().is_admin or (own is not None and own.role != Role.LEARNER)


@blueprint.get("/invitation/<token>")
def invitation(token: str) -> str:
    held = _held_place(token)
    return render_template(
        "courses/invitation.html",
        held=held,
        is_staff=_has_account() and _is_staff_of(held.course),
        token=token,
        form=NewPasswordForm(),
        has_account=_has_account(),
    )


@blueprint.post("/invitation/<token>")
@account_required
def take_place(token: str) -> ResponseReturnValue:
    with writing():
        course = (held := _held_place(token)).course
        if _is_staff_of(course) and "is_mine" not in request.form:
            raise Refused(f"This place is for {held.name}. Pass the link on to them.", 409)
        enrolment.take_place(held, me())
    flash(f"You have joined {course.title}.")
    return redirect(_home(course))


@blueprint.route("/forgot", methods=["GET", "POST"])
@limiter.limit("100 per 10 minutes", key_func=get_remote_address, methods=["POST"])
@limiter.limit(
    "5 per hour", key_func=lambda: users.fold(request.form.get("login"))[:254], methods=["POST"]
)
def forgot() -> str:
    form = forms.ForgotForm()
    is_sent = mail.is_configured() and form.validate_on_submit()
    if is_sent:
        queue.enqueue(mail_reset, None, login=form.login.data)
    return render_template(
        "courses/forgot.html", form=form, has_mail=mail.is_configured(), is_sent=is_sent
    )
