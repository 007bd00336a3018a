from flask import abort, redirect, url_for
from werkzeug import Response

from app.courses.access import Visit
from app.database import db
from app.models.assignments import Assignment


def assignment_in(visit: Visit, assignment_id: int) -> Assignment:
    """To learners, a draft does not exist."""
    found = db.session.get(Assignment, assignment_id)
    if not found or found.course_id != visit.course.id or not (found.published or visit.is_staff):
        abort(404)
    return found


def to_page_of(assignment: Assignment) -> Response:
    ids = assignment.course_id, assignment.id
    return redirect(url_for("assignments.show", course_id=ids[0], assignment_id=ids[1]))
