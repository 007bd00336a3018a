"""Setting assignments, and giving extensions."""

from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import paging
from app.assignments import exams, extensions, forms, items, terms, withholding, work
from app.assignments.access import assignment_in, to_page_of
from app.courses import choosing, people
from app.courses.access import Visit, as_instructor, as_staff
from app.database import db, writing
from app.errors import Refused
from app.models.assignments import Assignment, Extension, Item, Keep, Release, Sitting
from app.models.base import now
from app.models.courses import Membership, Role

blueprint = Blueprint("staff", __name__, url_prefix="/assignments")


def page(visit: Visit, assignment: Assignment, problem: str = "") -> str:
    typed = request.form if problem else None
    return render_template(
        "assignments/staff_show.html",
        visit=visit,
        assignment=assignment,
        at=now(),
        problem=problem,
        rows=[
            (item, forms.ItemForm(typed, prefix=f"{item.id}-", **_cells(place, item)))
            for place, item in enumerate(assignment.items, 1)
        ],
        pauses_practice=withholding.pauses_practice(assignment),
        answered=work.answered(assignment),
        is_released=bool(terms.released([assignment], now())),
    )


def _cells(place: int, item: Item) -> dict[str, Any]:
    return {"position": place, "weight": _short(item.weight), "pool": item.pool}


def _short(number: float) -> float:
    """Shown as 2, and not as 2.0."""
    return int(number) if number % 1 == 0 else number


@blueprint.route("/new", methods=["GET", "POST"])
def new(course_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    today = now().astimezone(visit.course.zone).replace(hour=0, minute=0, second=0, microsecond=0)
    usual = {"opens_at": today, "due_at": today + timedelta(days=8, minutes=-1)}
    if "exam" in request.args:
        form = _form(visit, minutes=60, release=Release.AT_CLOSE, keep=Keep.LAST, **usual)
    else:
        form = _form(visit, **usual)
    if not form.validate_on_submit():
        return render_template("assignments/edit.html", visit=visit, form=form, assignment=None)
    form.populate_obj(assignment := Assignment(course_id=course_id))
    with writing():
        db.session.add(assignment)
    return redirect(url_for(".add_items", course_id=course_id, assignment_id=assignment.id))


def _form(visit: Visit, **values: object) -> forms.AssignmentForm:
    return forms.AssignmentForm(meta={"zone": visit.course.zone}, **values)


@blueprint.route("/<int:assignment_id>/edit", methods=["GET", "POST"])
def edit(course_id: int, assignment_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    assignment = assignment_in(visit, assignment_id)
    form = _form(visit, obj=assignment)
    if not form.is_submitted():
        form.points.data = _short(assignment.points)
        form.late_penalty.data = _short(assignment.late_penalty)
        if assignment.closes_at == assignment.due_at:
            form.closes_at.data = None
    if form.validate_on_submit():
        try:
            _save(assignment, form)
            flash("The assignment is saved.")
            return to_page_of(assignment)
        except Refused as refusal:
            form.form_errors.append(refusal.description)
    return render_template("assignments/edit.html", visit=visit, form=form, assignment=assignment)


def _save(assignment: Assignment, form: forms.AssignmentForm) -> None:
    with writing(assignment):
        if assignment.is_exam != bool(form.minutes.data):
            work.refuse_if_begun(assignment, "it cannot gain or lose a time limit")
        if form.release.data != assignment.release:
            assignment.released = False
        form.populate_obj(assignment)
        exams.expect_more(Sitting.assignment_id == assignment.id)


@blueprint.post("/<int:assignment_id>/publish")
def publish(course_id: int, assignment_id: int) -> ResponseReturnValue:
    assignment = assignment_in(as_instructor(course_id), assignment_id)
    with writing(assignment):
        assignment.published = not request.form.get("undo")
        if not assignment.published:
            work.refuse_if_begun(assignment, "it cannot go back to being a draft")
        elif not assignment.items:
            raise Refused("Add an exercise before you publish.", 409)
    flash("The assignment is published." if assignment.published else "It is a draft again.")
    return to_page_of(assignment)


@blueprint.post("/<int:assignment_id>/release")
def release(course_id: int, assignment_id: int) -> ResponseReturnValue:
    assignment = assignment_in(as_instructor(course_id), assignment_id)
    with writing():
        assignment.released = not request.form.get("undo")
    return to_page_of(assignment)


@blueprint.post("/<int:assignment_id>/delete")
def delete(course_id: int, assignment_id: int) -> ResponseReturnValue:
    work.delete(assignment_in(as_instructor(course_id), assignment_id))
    flash("The assignment is deleted.")
    return redirect(url_for("assignments.index", course_id=course_id))


@blueprint.route("/<int:assignment_id>/add", methods=["GET", "POST"])
def add_items(course_id: int, assignment_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    assignment = assignment_in(visit, assignment_id)
    if request.method == "POST":
        items.add(assignment, set(request.form.getlist("exercise", type=int)))
        return to_page_of(assignment)
    exercises = items.assignable(assignment)
    return render_template(
        "assignments/add.html", visit=visit, assignment=assignment, exercises=exercises
    )


@blueprint.post("/<int:assignment_id>/items")
def change_items(course_id: int, assignment_id: int) -> ResponseReturnValue:
    """Saves the list, and does what the button that was pressed asks of its row."""
    visit = as_instructor(course_id)
    assignment = assignment_in(visit, assignment_id)
    try:
        with writing():
            items.arrange(assignment, _arrangements(assignment), _draws(assignment))
            for item in list(assignment.items):
                if request.form.get("remove") == str(item.id):
                    items.remove(item)
                elif request.form.get("latest") == str(item.id):
                    items.use_latest(item)
    except Refused as refusal:
        return page(visit, assignment, refusal.description or ""), refusal.code or 400
    flash("The exercises are saved.")
    return to_page_of(assignment)


def _arrangements(assignment: Assignment) -> dict[int, items.Arrangement]:
    wanted = {}
    for item in (each for each in assignment.items if f"{each.id}-weight" in request.form):
        row = forms.ItemForm(request.form, prefix=f"{item.id}-")
        if not row.validate():
            field = next(field for field in row if field.errors)
            raise Refused(f"{field.label.text} of “{item.exercise.title}”: {field.errors[0]}")
        wanted[item.id] = items.Arrangement(**row.data)
    return wanted


def _draws(assignment: Assignment) -> dict[str, int]:
    typed = request.form.get
    return {pool: max(1, typed(f"draw-{pool}", n, int)) for pool, n in assignment.draws.items()}


@blueprint.route("/<int:assignment_id>/extensions", methods=["GET", "POST"])
def extend(course_id: int, assignment_id: int) -> ResponseReturnValue:
    visit = as_staff(course_id)
    assignment = assignment_in(visit, assignment_id)
    form = forms.ExtensionForm(meta={"zone": visit.course.zone, "due": assignment.due_at})
    if form.validate_on_submit():
        try:
            flash(_extend(assignment, choosing.chosen(visit.course), form))
            return redirect(request.full_path)
        except Refused as refusal:
            form.form_errors.append(refusal.description)
    listing = choosing.listing(visit.course)
    holders = sa.select(Extension.user_id).filter_by(assignment_id=assignment.id)
    extended = people.members(visit.course, Role.LEARNER).where(Membership.user_id.in_(holders))
    first = db.session.scalars(extended.limit(paging.SIZE)).all()
    return render_template(
        "assignments/extensions.html",
        visit=visit,
        assignment=assignment,
        form=form,
        at=now(),
        listing=listing,
        extended=first,
        extended_count=people.count(extended),
        terms=terms.terms_for([assignment], listing.members),
    )


def _extend(assignment: Assignment, learners: list[Membership], form: forms.ExtensionForm) -> str:
    whom = choosing.describe(learners)
    match request.form.get("action"):
        case "grant":
            given = form.due_at.data, form.extra_minutes.data, form.extra_attempts.data
            if given == (None, None, None):
                raise Refused("Say what the extension gives.")
            extensions.grant(assignment, learners, *given)
            return f"Extended for {whom}."
        case "withdraw":
            extensions.withdraw(assignment, learners)
            return f"No extension now for {whom}."
        case "restart":
            extensions.restart_clock(assignment, learners)
            own = terms.terms_for([assignment], learners)
            shut = [m for m in learners if own[assignment.id, m.user_id].deadline.closes <= now()]
            if shut:
                why = f"The exam has closed for {choosing.describe(shut)}."
                flash(f"{why} Give a new due time too, or they cannot start it.", "error")
            return f"The clock is reset for {whom}."
        case _:
            raise Refused("Say what to change.")
