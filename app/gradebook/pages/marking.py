"""Written answers, disputes, and submissions that could not be graded."""

import sqlalchemy as sa
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import current, paging
from app.accounts.access import me
from app.assignments import terms
from app.courses.access import as_staff
from app.database import db, writing
from app.errors import Refused, wants_json
from app.gradebook import marking, overrides, tasks, work
from app.jobs import queue, set_aside, status
from app.models.assignments import Item
from app.models.courses import Course
from app.models.jobs import Job, State
from app.models.submissions import Grading, Submission
from grader.folder import Kind

blueprint = Blueprint("marking", __name__, url_prefix="/marking")
blueprint.add_app_template_global(marking.has_suggestions)
blueprint.add_app_template_global(marking.suggested_score)

PAGE = 25


@blueprint.get("")
def index(course_id: int) -> str:
    visit = as_staff(course_id)
    items = [item for each in terms.assignments_of(visit.course) for item in each.items]
    return render_template(
        "gradebook/marking.html",
        visit=visit,
        backlogs=marking.backlogs(visit.course, items),
        failures=paging.of_query(marking.set_aside(visit.course).options(work.WITH_ACCOUNT)),
    )


@blueprint.post("/retries")
def retry(course_id: int) -> ResponseReturnValue:
    failed = marking.set_aside(as_staff(course_id).course).with_only_columns(Job.id)
    count = set_aside.retry(Job.id.in_(db.session.scalars(failed).all()))
    flash(f"Back in the queue: {count:,}.")
    return redirect(url_for(".index", course_id=course_id), 303)


@blueprint.get("/<int:item_id>")
def question(course_id: int, item_id: int) -> ResponseReturnValue:
    visit = as_staff(course_id)
    item = _question(visit.course, item_id)
    job = _confirming(item)
    if wants_json():
        return status.describe(job) if job else {"done": True}
    answers = paging.of_query(marking.waiting(item), PAGE)
    return render_template(
        "gradebook/queue.html",
        visit=visit,
        item=item,
        answers=answers,
        disputes=marking.open_disputes([submission.id for submission, _ in answers.rows]),
        job=job,
        last_grading_id=db.session.scalar(sa.select(sa.func.max(Grading.id))),
    )


@blueprint.post("/<int:item_id>")
def confirm(course_id: int, item_id: int) -> ResponseReturnValue:
    """Confirms the ticked answers, all or none. Each tick names the grading that staff read."""
    item = _question(as_staff(course_id).course, item_id)
    seen = set(request.form.getlist("grading", current.row_id)[:PAGE])
    if not seen:
        raise Refused("Tick at least one answer first.")
    reply = overrides.read_comment(request.form.get("reply", ""))
    read = request.form.getlist("dispute", int)
    with writing():
        ticked = db.session.scalars(marking.waiting(item).where(Submission.grading_id.in_(seen)))
        unchanged = [
            (s, s.grading_id) for s in ticked.all() if not marking.has_unread_dispute(s, read)
        ]
        for submission, grading_id in unchanged:
            marking.mark(item, submission, me().id, grading_id, reply=reply, disputes_seen=read)
    skipped = len(seen) - len(unchanged)
    left = f" Marked or disputed meanwhile: {skipped}." if skipped else ""
    flash(f"Confirmed: {len(unchanged)}.{left}")
    return redirect(request.path, 303)


@blueprint.post("/<int:item_id>/sure")
def confirm_sure(course_id: int, item_id: int) -> ResponseReturnValue:
    item = _question(as_staff(course_id).course, item_id)
    last = request.form.get("last_grading", 0, current.row_id)
    with writing(item):
        if not _confirming(item):
            queue.enqueue(tasks.confirm_sure_marks, me().id, item_id=item.id, last_grading_id=last)
    return redirect(url_for(".question", course_id=course_id, item_id=item.id), 303)


@blueprint.post("/answers/<int:submission_id>")
def mark(course_id: int, submission_id: int) -> ResponseReturnValue:
    course, form = as_staff(course_id).course, request.form
    submission, item, learner = work.submission_of(course, submission_id)
    _question(course, item.id)
    reply = overrides.read_comment(form.get("reply", ""))
    seen, read = form.get("grading", type=int), form.getlist("dispute", int)
    marking.mark(item, submission, me().id, seen, form.getlist("point"), reply, read)
    flash(f"{learner.name}'s answer is marked.")
    shown = db.session.scalar(marking.waiting(item).limit(1)) if "next" in form else submission
    if shown is None:
        return redirect(url_for(".index", course_id=course_id), 303)
    page = url_for("gradebook.scores.submission", course_id=course_id, submission_id=shown.id)
    return redirect(page, 303)


def _question(course: Course, item_id: int) -> Item:
    item = work.item_of(course, item_id)
    return item if item.exercise.kind == Kind.WRITTEN else abort(404)


def _confirming(item: Item) -> Job | None:
    running = sa.select(Job).filter_by(state=State.OPEN, task=tasks.confirm_sure_marks.name)
    return db.session.scalar(running.where(Job.arguments["item_id"].as_integer() == item.id))
