"""Exercises, submissions and results."""

import uuid
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from app.accounts.access import me
from app.api import paging, schemas
from app.api.access import blueprint, plain_json, token_required
from app.catalogue import listing, versions
from app.database import db
from app.jobs import queue, status
from app.models.assignments import CONTEXT
from app.models.submissions import PRACTICE, Submission
from app.practice import feedback, submissions
from app.practice.rules import rules_for
from grader.folder import STATEMENT, Kind
from grader.records import record_of

REFUSALS = [400, 403, 404, 409, 413, 415, 429, 503]


def _context(place: dict[str, Any]) -> str:
    return f"{CONTEXT}-{place['assignment']}" if "assignment" in place else PRACTICE


@blueprint.get("/exercises")
@token_required
@blueprint.input(schemas.Paging, location="query")
@blueprint.output(schemas.page_of(schemas.Exercise))
def list_exercises(query_data: dict[str, int]) -> dict[str, Any]:
    """List the exercises that you can practise."""
    return paging.page(listing.open_to(me()), query_data)


@blueprint.get("/exercises/<slug>")
@token_required
@blueprint.input(schemas.Place, location="query")
@blueprint.output(schemas.Task)
@blueprint.doc(responses=REFUSALS)
def get_exercise(slug: str, query_data: dict[str, int]) -> dict[str, Any]:
    """Read an exercise's statement and starter code."""
    exercise = listing.named(slug)
    rules = rules_for(me(), exercise, _context(query_data))
    built = versions.built_of(rules.version)
    task = {"exercise": exercise, "attempts_left": rules.attempts_left, "closed": rules.closed}
    if exercise.kind == Kind.QUIZ:
        return task | {"statement": built.ask(submissions.variant_for(me(), rules)).as_text()}
    if exercise.kind == Kind.CODE:
        task |= {"function": built.function, "starter": built.starter}
    return task | {"statement": versions.folder_of(rules.version).text(STATEMENT)}


@blueprint.post("/exercises/<slug>/submissions")
@token_required
@submissions.rate_limited
@plain_json
@blueprint.input(schemas.Answer)
@blueprint.output(schemas.Result, status_code=201)
@blueprint.doc(responses=REFUSALS)
def submit(slug: str, json_data: dict[str, Any]) -> dict[str, Any]:
    """Submit an answer. It is stored before this returns, and usually graded too."""
    key = json_data.get("key") or uuid.uuid4().hex
    exercise, context = listing.named(slug), _context(json_data)
    return _result(submissions.submit(me(), exercise, context, json_data["text"], key))


@blueprint.get("/submissions")
@token_required
@blueprint.input(schemas.Paging, location="query")
@blueprint.output(schemas.page_of(schemas.Submission))
def list_submissions(query_data: dict[str, int]) -> dict[str, Any]:
    """List your submissions, newest first."""
    own = sa.select(Submission).filter_by(user_id=me().id).options(joinedload(Submission.exercise))
    return paging.page(own.order_by(Submission.id.desc()), query_data)


@blueprint.get("/submissions/<int:submission_id>")
@token_required
@blueprint.output(schemas.Result)
@blueprint.doc(responses=REFUSALS)
def get_submission(submission_id: int) -> dict[str, Any]:
    """Fetch the result of a submission of yours, waiting up to a second for it."""
    return _result(submissions.numbered(me(), submission_id))


def _result(submission: Submission) -> dict[str, Any]:
    job = submissions.job_of(submission)
    if job and status.wait(job):
        db.session.refresh(submission)
    report = feedback.shown(submission, rules_for(me(), submission.exercise, submission.context))
    return {
        "submission": submission,
        "text": submission.text,
        "position": queue.position(job) if job else 0,
        "report": report and record_of(report),
    }
