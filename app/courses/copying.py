"""Copying a course to a new term: its settings, exercises and assignments, but not its people."""

from datetime import timedelta
from typing import Any, TypeVar

import sqlalchemy as sa

from app.assignments import terms
from app.assignments.deadlines import shifted
from app.courses import enrolment
from app.database import db, writing
from app.models.accounts import User
from app.models.assignments import Assignment
from app.models.base import Base
from app.models.courses import Course, Role
from app.models.exercises import Exercise, Version

Row = TypeVar("Row", bound=Base)

_MADE_AFRESH = {"id", "created_at", "seed", "published", "released"}


def copy_course(course: Course, instructor: User, title: str, shift: timedelta) -> Course:
    """Its assignments are drafts, at the same times of day as before."""
    with writing():
        copy = _copied(course, title=title, join_code=enrolment.new_join_code())
        enrolment.join(copy, instructor, Role.INSTRUCTOR)
        assignments = terms.assignments_of(course, drafts=True)
        pinned = {item.version_id for each in assignments for item in each.items}
        versions = _copy_exercises(course, copy, pinned)
        for assignment in assignments:
            _copy_assignment(assignment, copy, shift, versions)
    return copy


def _copy_exercises(course: Course, copy: Course, pinned: set[int]) -> dict[int, Version]:
    """The new term gets exercises of its own to edit. Gives their versions, by the old ids."""
    versions = {}
    published = sa.select(Exercise).filter_by(course_id=course.id)
    exercises = db.session.scalars(published.where(Exercise.version_id.is_not(None))).all()
    slugs = {exercise.slug: _free_slug(exercise.slug, copy) for exercise in exercises}
    for exercise in exercises:
        topic = slugs.get(exercise.topic, exercise.topic)
        own = _copied(exercise, course_id=copy.id, slug=slugs[exercise.slug], topic=topic)
        needed = sa.select(Version).filter_by(exercise_id=exercise.id)
        for version in db.session.scalars(
            needed.where(Version.id.in_([*pinned, exercise.version_id]))
        ).all():
            versions[version.id] = _copied(version, exercise_id=own.id)
            if version.id == exercise.version_id:
                own.version_id = versions[version.id].id
    return versions


def _free_slug(slug: str, copy: Course) -> str:
    exercise_id = db.session.scalar(sa.select(Exercise.id).filter_by(slug=slug))
    wanted = f"{slug}-c{copy.id}"
    if len(wanted) > 64 or db.session.scalar(sa.select(Exercise.id).filter_by(slug=wanted)):
        return f"{slug[:40]}-{exercise_id}-c{copy.id}"
    return wanted


def _copy_assignment(
    assignment: Assignment, copy: Course, shift: timedelta, versions: dict[int, Version]
) -> None:
    times = {
        name: shifted(getattr(assignment, name), shift, copy.zone)
        for name in ("opens_at", "due_at", "closes_at")
    }
    own = _copied(assignment, course_id=copy.id, **times)
    for item in assignment.items:
        version = versions.get(item.version_id, item.version)
        pins = {"exercise_id": version.exercise_id, "version_id": version.id}
        _copied(item, assignment_id=own.id, **pins)


def _copied(row: Row, **changes: Any) -> Row:
    names = set(row.__table__.columns.keys()) - _MADE_AFRESH
    copy = type(row)(**{name: getattr(row, name) for name in names} | changes)
    db.session.add(copy)
    db.session.flush()
    return copy
