"""Courses, publishing and the gradebook."""

from typing import Any

import msgspec
import sqlalchemy as sa
from flask import abort
from sqlalchemy.orm import joinedload

from app.accounts.access import me
from app.api import paging, schemas
from app.api.access import blueprint, plain_json, token_required
from app.api.learning import REFUSALS
from app.assignments import terms
from app.authoring import publishing, tasks
from app.authoring.views import builds_limited
from app.courses import people
from app.courses.access import as_instructor, as_member, as_staff
from app.database import db
from app.errors import Refused
from app.gradebook import book
from app.jobs import status
from app.models.assignments import Assignment
from app.models.courses import Membership, Role
from app.models.exercises import Exercise
from app.models.jobs import Job, State
from grader.folder import BrokenExercise, Folder
from grader.kinds import Finding


@blueprint.get("/courses")
@token_required
@blueprint.input(schemas.Paging, location="query")
@blueprint.output(schemas.page_of(schemas.Course))
def list_courses(query_data: dict[str, int]) -> dict[str, Any]:
    """List your courses."""
    own = sa.select(Membership).filter_by(user_id=me().id).options(joinedload(Membership.course))
    return paging.page(own.order_by(Membership.course_id), query_data)


@blueprint.get("/courses/<int:course_id>/assignments")
@token_required
@blueprint.input(schemas.Paging, location="query")
@blueprint.output(schemas.page_of(schemas.Assignment))
@blueprint.doc(responses=REFUSALS)
def list_assignments(course_id: int, query_data: dict[str, int]) -> dict[str, Any]:
    """List a course's published assignments, with their times before any extension."""
    published = sa.select(Assignment).filter_by(course=as_member(course_id).course, published=True)
    return paging.page(published.order_by(Assignment.due_at, Assignment.id), query_data)


@blueprint.get("/courses/<int:course_id>/gradebook")
@token_required
@blueprint.input(schemas.Paging, location="query")
@blueprint.output(schemas.page_of(schemas.Grades))
@blueprint.doc(responses=REFUSALS)
def gradebook(course_id: int, query_data: dict[str, int]) -> dict[str, Any]:
    """Read every learner's scores. For the course's staff."""
    course = as_staff(course_id).course
    page = paging.page(people.members(course, Role.LEARNER), query_data)
    assignments = terms.assignments_of(course)
    slugs = {item.id: item.exercise.slug for each in assignments for item in each.items}

    def scores(row: book.Row, key: int) -> dict[str, Any]:
        """A script would pass any number on as final, as an LMS would."""
        scored, score = row.scores[key], row.score(key)
        exercises = {
            slugs[item]: None if score is None or each.excused or each.pending else each.score
            for item, each in scored.items.items()
        }
        score = None if scored.pending else score
        return {"assignment": key, "score": score, "exercises": exercises}

    grades = [
        {"learner": row.learner, "assignments": [scores(row, key) for key in row.scores]}
        for row in book.rows(course, assignments, page["items"])
    ]
    return page | {"items": grades}


@blueprint.post("/courses/<int:course_id>/exercises")
@token_required
@builds_limited
@plain_json
@blueprint.input(schemas.Folder)
@blueprint.output(schemas.Publication, status_code=202)
@blueprint.doc(responses=REFUSALS)
def publish(course_id: int, json_data: dict[str, Any]) -> dict[str, Any]:
    """Validate an exercise's folder, and publish it if it passes. For the course's instructors."""
    course = as_instructor(course_id).course
    try:
        folder = Folder(json_data["slug"], msgspec.convert(json_data["files"], dict[str, bytes]))
        manuscript = publishing.receive(course, folder, me(), replace=json_data["replace"])
    except (BrokenExercise, msgspec.ValidationError) as error:
        raise Refused(str(error)) from error
    return _publication(tasks.start_publishing(manuscript, folder, me()))


@blueprint.get("/publications/<int:publication_id>")
@token_required
@blueprint.output(schemas.Publication)
@blueprint.doc(responses=REFUSALS)
def get_publication(publication_id: int) -> dict[str, Any]:
    """Follow a publication of yours. It is forgotten half an hour after it is done."""
    job = db.session.get(Job, publication_id)
    if not (job and job.owner_id == me().id and job.task == tasks.publish_exercise.name):
        abort(404)
    return _publication(job)


def _publication(job: Job) -> dict[str, Any]:
    exercise = db.session.get(Exercise, job.arguments["exercise_id"]) or abort(404)
    done, outcome = status.wait(job), publishing.Outcome([])
    if job.state == State.DONE:
        outcome = tasks.outcome_of(job)
    elif done:
        outcome = publishing.Outcome([Finding(False, status.GAVE_UP)])
    return {
        "id": job.id,
        "done": done,
        "step": job.step,
        "progress": job.progress,
        "slug": exercise.slug,
        "version": outcome.number,
        "findings": outcome.findings,
    }
