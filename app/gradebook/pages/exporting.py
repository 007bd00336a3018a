"""Choosing and downloading an export."""

from collections.abc import Sequence

import sqlalchemy as sa
from flask import Blueprint, Response, abort, render_template, request
from werkzeug.utils import secure_filename

from app import downloads
from app.assignments import terms
from app.courses import people
from app.courses.access import as_staff
from app.courses.fields import line
from app.database import db
from app.errors import Refused
from app.gradebook import book, exports, marking
from app.gradebook.exports import Column, Shape
from app.models.assignments import Assignment
from app.models.base import now
from app.models.courses import Membership, Role

blueprint = Blueprint("exporting", __name__, url_prefix="/gradebook/export")

MAX_HEADING = 300


@blueprint.get("")
def choose(course_id: int) -> str:
    visit, shape = as_staff(course_id), _shape()
    assignments = terms.assignments_of(visit.course)
    backlogs = marking.backlogs(visit.course, [i for each in assignments for i in each.items])
    unknown = sa.select(Membership).filter_by(course_id=course_id, role=Role.LEARNER)
    unknown = unknown.where(~exports.is_known_to(shape)).order_by(Membership.last_name)
    return render_template(
        "gradebook/export.html",
        visit=visit,
        shape=shape,
        assignments=assignments,
        released=terms.released(assignments, now()),
        sections=people.sections(visit.course),
        unmarked=sum(backlog.answers for backlog in backlogs),
        unknown=db.session.scalars(unknown.limit(5)).all(),
        unknowns=people.count(unknown.select_from(Membership)),
    )


@blueprint.get("/file")
def download(course_id: int) -> Response:
    course, shape = as_staff(course_id).course, _shape()
    assignments = terms.assignments_of(course)
    columns = _columns(assignments)
    members = people.members(course, Role.LEARNER, request.args.get("section", ""))
    learners = db.session.scalars(members.where(exports.is_known_to(shape))).all()
    file = exports.export(shape, columns, book.rows(course, assignments, learners))
    name = secure_filename(f"{course.title[:60]} {shape} {now():%Y-%m-%d}.{file.extension}")
    return downloads.download(name, file.data, file.media_type)


def _shape() -> Shape:
    asked = request.args.get("shape", Shape.PLAIN)
    return Shape(asked) if asked in set(Shape) else abort(404)


def _columns(assignments: Sequence[Assignment]) -> list[Column]:
    """The ticked assignments, or all of them at an address that the form did not make."""
    ticked = request.args.getlist("assignment", type=int)
    if "chosen" in request.args and not ticked:
        raise Refused("Tick at least one assignment first.")
    return [
        Column.of(each, line(request.args.get(f"heading-{each.id}", "")[:MAX_HEADING]))
        for each in assignments
        if not ticked or each.id in ticked
    ]
