"""The list of courses, and each one's settings."""

from datetime import timedelta

import sqlalchemy as sa
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from sqlalchemy.orm import contains_eager

from app.accounts.access import account_required, me
from app.assignments import terms, work
from app.courses import copying, enrolment, forms
from app.courses.access import as_instructor
from app.courses.pages import joining, people
from app.courses.people import members
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User
from app.models.base import now
from app.models.courses import Course, Membership, Role
from app.models.exercises import Exercise

blueprint = Blueprint("courses", __name__)
blueprint.register_blueprint(joining.blueprint)
blueprint.register_blueprint(people.blueprint)


@blueprint.app_template_global()
def may_start_courses() -> bool:
    return bool(current_user.is_authenticated and (me().may_teach or me().is_admin))


def _require_right_to_teach() -> None:
    if not may_start_courses():
        raise Refused("Ask an administrator of this server to let you start courses.", 403)


@blueprint.get("/courses")
def index() -> str:
    own, others = [], []
    if current_user.is_authenticated:
        found = sa.select(Membership).filter_by(user_id=me().id).join(Course)
        found = found.options(contains_eager(Membership.course)).order_by(Course.id.desc())
        own = list(db.session.scalars(found))
        if me().is_admin:
            rest = sa.select(Course).where(Course.id.not_in([each.course_id for each in own]))
            others = list(db.session.scalars(rest.order_by(Course.id.desc())))
    return render_template("courses/index.html", own=own, others=others, form=forms.CodeForm())


@blueprint.route("/courses/new", methods=["GET", "POST"])
@account_required
def new() -> ResponseReturnValue:
    _require_right_to_teach()
    form = forms.CourseForm()
    if not form.validate_on_submit():
        return render_template("courses/new.html", form=form)
    course = Course(join_code=enrolment.new_join_code())
    form.populate_obj(course)
    with writing():
        db.session.add(course)
        db.session.flush()
        enrolment.join(course, me(), Role.INSTRUCTOR)
    return redirect(url_for("assignments.index", course_id=course.id))


@blueprint.route("/courses/<int:course_id>/settings", methods=["GET", "POST"])
def settings(course_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    form = forms.SettingsForm(obj=visit.course)
    if not form.validate_on_submit():
        return render_template("courses/settings.html", visit=visit, form=form)
    with writing():
        form.populate_obj(visit.course)
    flash("The settings are saved.")
    return redirect(url_for(".settings", course_id=course_id))


@blueprint.post("/courses/<int:course_id>/join-code")
def change_join_code(course_id: int) -> ResponseReturnValue:
    course = as_instructor(course_id).course
    with writing():
        course.join_code = None if request.form.get("off") else enrolment.new_join_code()
    flash("The course has a new join code." if course.join_code else "Joining by code is off.")
    return redirect(url_for(".people.index", course_id=course_id))


@blueprint.route("/courses/<int:course_id>/copy", methods=["GET", "POST"])
def copy(course_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    _require_right_to_teach()
    openings = [each.opens_at for each in terms.assignments_of(visit.course, drafts=True)]
    first = min(openings, default=now()).astimezone(visit.course.zone).date()
    form = forms.CopyForm(title=visit.course.title, starts=first + timedelta(weeks=52))
    if not form.validate_on_submit():
        return render_template("courses/copy.html", visit=visit, form=form, first=first)
    shift = (form.starts.data or first) - first
    made = copying.copy_course(visit.course, me(), form.title.data or "", shift)
    flash("This is the copy. Its assignments are drafts until you publish them.")
    return redirect(url_for("assignments.index", course_id=made.id))


@blueprint.post("/courses/<int:course_id>/delete")
def delete(course_id: int) -> ResponseReturnValue:
    course = as_instructor(course_id).course
    with writing(course):
        if db.session.scalar(sa.select(Exercise.id).filter_by(course_id=course_id).limit(1)):
            raise Refused("This course has exercises of its own. Delete those first.", 409)
        for assignment in terms.assignments_of(course, drafts=True):
            work.delete(assignment)
        unused = members(course).where(User.password_hash.is_(None))
        enrolment.remove([m for m in db.session.scalars(unused) if enrolment.is_unused(m)])
        db.session.execute(sa.delete(Course).filter_by(id=course_id))
    flash("The course is deleted.")
    return redirect(url_for(".index"))
