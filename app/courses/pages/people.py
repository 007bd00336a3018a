"""A course's people: who they are, their roles and sections, and their links."""

import sqlalchemy as sa
from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import current, mail
from app.accounts.access import me
from app.assignments import exams
from app.courses import choosing, enrolment, forms, invitations, people, places
from app.courses.access import Visit, as_instructor, as_staff
from app.courses.tasks import mail_invitation
from app.database import db, writing
from app.errors import Refused
from app.jobs import queue
from app.models.courses import Course, Membership, Role
from app.rosters.person import IDENTIFIERS, Person
from app.spreadsheets import csv_download

blueprint = Blueprint("people", __name__, url_prefix="/courses/<int:course_id>/people")

TYPED = ("first_name", "last_name", "email", "username", "student_id")


def _member(visit: Visit, member_id: int) -> Membership:
    found = sa.select(Membership).filter_by(id=member_id, course_id=visit.course.id)
    return db.session.scalar(found) or abort(404)


def _to_list(course_id: int) -> ResponseReturnValue:
    kept = {name: request.args.get(name) for name in ("search", "section", "page")}
    return redirect(url_for(".index", course_id=course_id, **kept))  # type: ignore[arg-type]


@blueprint.route("", methods=["GET", "POST"])
def index(course_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id) if request.method == "POST" else as_staff(course_id)
    course, form = visit.course, forms.BulkForm()
    if form.validate_on_submit():
        try:
            flash(_change_several(course, form))
            return _to_list(course_id)
        except Refused as refusal:
            form.form_errors.append(refusal.description)
    waiting = invitations.waiting(course, me())
    return render_template(
        "courses/people.html",
        visit=visit,
        form=form,
        listing=choosing.listing(course),
        staff=db.session.scalars(people.members(course).where(Membership.role != Role.LEARNER)),
        waiting=people.count(waiting),
        uninvited=people.count(waiting.where(Membership.invited_at.is_(None))),
        has_mail=mail.is_configured(),
    )


def _change_several(course: Course, form: forms.BulkForm) -> str:
    members = choosing.chosen(course)
    whom = choosing.describe(members)
    with writing():
        match request.form.get("action"):
            case "sections":
                sections = people.sections_named(course, form.section_names.data or "")
                places.set_sections({member.id: sections for member in members})
                return f"Sections are set for {whom}."
            case "extra_time":
                exams.set_extra_time(members, form.extra_time.data or 0)
                return f"Extra time is set for {whom}."
            case "remove":
                enrolment.remove(members)
                return f"Removed {whom}."
            case _:
                raise Refused("Say what to change.")


@blueprint.route("/new", methods=["GET", "POST"])
def add(course_id: int) -> ResponseReturnValue:
    visit, form = as_instructor(course_id), forms.MemberForm()
    if form.validate_on_submit() and _is_somebody_new(visit.course, form):
        sections = people.sections_named(visit.course, form.section_names.data or "")
        person = Person(sections=sections, **{name: form[name].data for name in TYPED})
        with writing():
            member = _member(visit, *places.hold(visit.course, [person], form.role.data))
            member.extra_time = form.extra_time.data or 0
        flash(f"{member.name} has a place. Now invite them to take it.")
        return redirect(url_for(".edit", course_id=course_id, member_id=member.id))
    return render_template("courses/member.html", visit=visit, form=form, member=None)


def _is_somebody_new(course: Course, form: forms.MemberForm, own: Membership | None = None) -> bool:
    """Otherwise, the form is told why not."""
    given = {name: form[name].data for name in IDENTIFIERS if name in form and form[name].data}
    if not given and not own:
        form.form_errors.append("Give an email, a username or a student ID.")
    for name, value in given.items():
        same = sa.func.lower(getattr(Membership, name)) == value.lower()
        if (holder := db.session.scalar(people.members(course).where(same))) and holder != own:
            form[name].errors = [f"{holder.name} already has this."]
    return not form.errors


@blueprint.route("/<int:member_id>", methods=["GET", "POST"])
def edit(course_id: int, member_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    member = _member(visit, member_id)
    form = forms.MemberForm(obj=member, section_names=", ".join(member.sections))
    if form.validate_on_submit() and _is_somebody_new(visit.course, form, member):
        with writing():
            enrolment.set_role(member, form.role.data)
            enrolment.set_details({member: {name: form[name].data for name in TYPED}})
            member.sections = people.sections_named(visit.course, form.section_names.data or "")
            exams.set_extra_time([member], form.extra_time.data or 0)
        flash(f"{member.name}'s details are saved.")
        if member.user == me():  # who may no longer be staff
            return redirect(url_for("assignments.index", course_id=course_id))
        return _to_list(course_id)
    return render_template(
        "courses/member.html",
        visit=visit,
        form=form,
        member=member,
        is_reachable=invitations.reaches(me(), member),
        has_mail=mail.is_configured(),
    )


@blueprint.post("/<int:member_id>/remove")
def remove(course_id: int, member_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    member = _member(visit, member_id)
    name, is_me = member.name, member.user == me()
    with writing(visit.course):
        enrolment.remove([member])
    flash(f"Removed {name}.")
    return redirect(url_for("courses.index")) if is_me else _to_list(course_id)


@blueprint.post("/<int:member_id>/link")
def link(course_id: int, member_id: int) -> str:
    visit = as_instructor(course_id)
    member = _member(visit, member_id)
    is_invitation = enrolment.is_unused(member)
    with writing(member.user):
        if not invitations.reaches(me(), member):
            raise Refused(
                "This account is more than a place in your course. Ask an administrator.", 403
            )
        if is_invitation:
            link, lifetime = invitations.invitation_link(member), invitations.INVITATION_LIFETIME
        else:
            link, lifetime = invitations.reset_link(member.user), invitations.RESET_LIFETIME
    return render_template(
        "courses/link.html", visit=visit, member=member, link=link, days=lifetime.days
    )


def _invitees(course: Course) -> list[Membership]:
    """The one that the form names, those not yet invited, or all who have not signed in."""
    found = invitations.waiting(course, me())
    if "member" in request.form:
        found = found.where(Membership.id == request.form.get("member", 0, type=current.row_id))
    elif not request.form.get("again"):
        found = found.where(Membership.invited_at.is_(None))
    return list(db.session.scalars(found))


@blueprint.post("/invitations.csv")
def download_invitations(course_id: int) -> Response:
    course = as_instructor(course_id).course
    headings = ["First name", "Last name", "Email", "Student ID", "Username", "Invitation link"]
    with writing():
        members = _invitees(course)
        rows = [
            [m.first_name, m.last_name, m.email, m.student_id, m.user.username, link]
            for m, link in zip(members, map(invitations.invitation_link, members), strict=True)
        ]
    return csv_download("invitations.csv", [headings, *rows])


@blueprint.post("/invitations")
def mail_invitations(course_id: int) -> ResponseReturnValue:
    course = as_instructor(course_id).course
    if not mail.is_configured():
        raise Refused("This server sends no email. Download the links instead.", 409)
    members = _invitees(course)
    addressed = [member for member in members if member.email]
    with writing():
        for member in addressed:
            queue.enqueue(mail_invitation, None, membership_id=member.id, instructor_id=me().id)
    flash(f"Invitations on their way: {len(addressed):,}. Each shows as “Invited” once it is sent.")
    if missing := len(members) - len(addressed):
        flash(f"People with no email address: {missing:,}. Download their links.", "error")
    return _to_list(course_id)
