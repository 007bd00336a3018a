"""Copying a course to a new term: its settings, exercises and assignments, but not its people."""

import re
from collections.abc import Collection
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from app.assignments import terms
from app.assignments.deadlines import shifted
from app.authoring import manuscripts
from app.courses import enrolment
from app.database import db, writing
from app.models.accounts import User
from app.models.assignments import Assignment
from app.models.authoring import Manuscript
from app.models.base import Base
from app.models.courses import Course, Role
from app.models.exercises import Exercise, Version
from app.models.grades import NamedMistake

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
        _copy_mistakes(course, copy, versions)
    return copy


def _copy_exercises(course: Course, copy: Course, pinned: set[int]) -> dict[int, Version]:
    """The new term gets exercises of its own to edit. Gives their versions, by the old ids."""
    versions = {}
    found = sa.select(Exercise).filter_by(course_id=course.id).order_by(Exercise.id)
    exercises, slugs = db.session.scalars(found).all(), dict[str, str]()
    for exercise in exercises:
        slugs[exercise.slug] = _free_slug(exercise, course, copy, slugs.values())
    for exercise in exercises:
        topic = slugs.get(exercise.topic, exercise.topic)
        names = {"slug": slugs[exercise.slug], "topic": topic, "origin": exercise.family}
        own = _copied(exercise, course_id=copy.id, **names)
        if manuscript := db.session.get(Manuscript, exercise.id):
            _copied(manuscript, exercise_id=own.id, job_id=None)
        needed = sa.select(Version).filter_by(exercise_id=exercise.id)
        for version in db.session.scalars(
            needed.where(Version.id.in_([*pinned, exercise.version_id]))
        ).all():
            versions[version.id] = _copied(version, exercise_id=own.id)
            if version.id == exercise.version_id:
                own.version_id = versions[version.id].id
    return versions


def _free_slug(exercise: Exercise, course: Course, copy: Course, given: Collection[str]) -> str:
    """As importing its folder would name it, so that a later import finds it."""
    stem = re.sub(rf"-{course.id}(-[0-9]+)?$", "", exercise.slug)
    imported = manuscripts.matching(course, stem)
    is_numbered = imported is not None and imported.exercise_id == exercise.id
    for name in [stem, exercise.slug] if is_numbered else [exercise.slug]:
        wanted = f"{name}-{copy.id}"
        holder = sa.select(Exercise.id).filter_by(slug=wanted)
        if len(name) <= 52 and wanted not in given and not db.session.scalar(holder):
            return wanted
    return f"{exercise.slug[:40]}-{copy.id}-{exercise.id}"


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


def _copy_mistakes(course: Course, copy: Course, versions: dict[int, Version]) -> None:
    moved = {db.session.get_one(Version, k).exercise_id: v.exercise_id for k, v in versions.items()}
    for named in db.session.scalars(sa.select(NamedMistake).filter_by(course_id=course.id)).all():
        exercise_id = moved.get(named.exercise_id, named.exercise_id)
        _copied(named, course_id=copy.id, exercise_id=exercise_id)


def _copied[Row: Base](row: Row, **changes: Any) -> Row:
    names = set(row.__table__.columns.keys()) - _MADE_AFRESH
    copy = type(row)(**{name: getattr(row, name) for name in names} | changes)
    db.session.add(copy)
    db.session.flush()
    return copy
