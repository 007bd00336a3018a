import msgspec
from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from app.courses.access import as_instructor
from app.errors import Refused
from app.rosters import importing
from app.rosters.person import DETAILS, Person
from app.rosters.reading import read_roster

blueprint = Blueprint("rosters", __name__, url_prefix="/courses/<int:course_id>/roster")


def _seal(course_id: int) -> URLSafeSerializer:
    """The preview carries its people to the import, so the server keeps nothing in between."""
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=f"roster {course_id}")


@blueprint.route("", methods=["GET", "POST"])
def preview(course_id: int) -> ResponseReturnValue:
    visit, file = as_instructor(course_id), request.files.get("file")
    if request.method != "POST":
        return render_template("rosters/upload.html", visit=visit)
    try:
        if not file:
            raise ValueError("Choose a file first.")
        roster = read_roster(file.read())
    except ValueError as error:
        return render_template("rosters/upload.html", visit=visit, problems=[str(error)]), 400
    plan = importing.plan(visit.course, roster.people)
    if problems := roster.problems + plan.problems:
        return render_template("rosters/upload.html", visit=visit, problems=problems), 400
    return render_template(
        "rosters/preview.html",
        visit=visit,
        file_name=file.filename,
        notes=roster.notes,
        plan=plan,
        labels=DETAILS,
        sealed=_seal(course_id).dumps(msgspec.to_builtins(roster.people)),
    )


@blueprint.post("/import")
def apply(course_id: int) -> ResponseReturnValue:
    course = as_instructor(course_id).course
    try:
        listed = msgspec.convert(_seal(course_id).loads(request.form["people"]), list[Person])
    except BadData as error:
        raise Refused("This preview is not valid. Upload the file again.") from error
    confirmed = set(request.form.getlist("same"))
    removed = set(request.form.getlist("member", type=int))
    added, changed, gone = importing.apply(course, listed, confirmed, removed)
    flash(f"The roster is imported: {added:,} added, {changed:,} updated, {gone:,} removed.")
    return redirect(url_for("courses.people.index", course_id=course_id))
