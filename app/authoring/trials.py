"""The context in which an instructor tries any version as a learner would."""

from datetime import datetime

from flask import abort, render_template, url_for

from app.courses.access import visit_by
from app.database import db
from app.models.accounts import User
from app.models.courses import Role
from app.models.exercises import Exercise, Version
from app.practice import rules

CONTEXT = "trial"


def url_of(version: Version) -> str:
    context = f"{CONTEXT}-{version.id}"
    return url_for("practice.exercise", slug=version.exercise.slug, context=context)


@rules.context(CONTEXT)
def _rules(user: User, exercise: Exercise, version_id: int, at: datetime) -> rules.Rules:
    version = db.session.get(Version, version_id)
    if not (version and version.exercise_id == exercise.id and exercise.course_id):
        abort(404)
    visit_by(user, exercise.course_id, Role.INSTRUCTOR)
    return rules.Rules(
        version,
        f"{CONTEXT}-{version_id}",
        section="Courses",
        banner=lambda: render_template("authoring/banner.html", version=version),
    )
