"""From the whole class down to one submission."""

from typing import Any

import sqlalchemy as sa
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import paging
from app.accounts.access import me
from app.assignments import terms
from app.assignments.rules import is_unseen_exam
from app.assignments.scores import comments_for
from app.assignments.scoring import Ruling
from app.catalogue import versions
from app.courses import choosing
from app.courses.access import Visit, as_member, as_staff
from app.database import db
from app.diffs import changed_lines
from app.errors import Refused
from app.gradebook import book, overrides, trail, work
from app.insight import named_mistakes
from app.models.assignments import Item
from app.models.base import now
from app.models.courses import Membership
from app.models.exercises import Version
from app.models.grades import Change
from app.models.submissions import Grading, Submission

blueprint = Blueprint("scores", __name__)

LATEST = 100
"""How many of an item's submissions, gradings and changes its page lists."""


@blueprint.get("/gradebook")
def index(course_id: int) -> str:
    visit = as_staff(course_id)
    assignments, listing = terms.assignments_of(visit.course), choosing.listing(visit.course)
    asked = request.args.get("assignment", type=int)
    return render_template(
        "gradebook/index.html",
        visit=visit,
        listing=listing,
        assignments=assignments,
        chosen=next((each for each in assignments if each.id == asked), None),
        rows=book.rows(visit.course, assignments, listing.members),
    )


@blueprint.get("/grades")
def own(course_id: int) -> ResponseReturnValue:
    visit = as_member(course_id)
    if visit.is_staff or not visit.membership:
        return redirect(url_for(".index", course_id=course_id))
    return _learner_page(visit, visit.membership)


@blueprint.get("/gradebook/learners/<int:member_id>")
def learner(course_id: int, member_id: int) -> str:
    visit = as_staff(course_id)
    return _learner_page(visit, work.learner_of(visit.course, member_id))


def _learner_page(visit: Visit, learner: Membership) -> str:
    assignments, at = terms.assignments_of(visit.course), now()
    released, own = terms.released(assignments, at), terms.terms_for(assignments, [learner])
    [row] = book.rows(visit.course, assignments, [learner], None if visit.is_staff else released)
    return render_template(
        "gradebook/learner.html",
        visit=visit,
        row=row,
        assignments=[each for each in assignments if visit.is_staff or each.opens_at <= at],
        released=released,
        unseen=[a for a in assignments if is_unseen_exam(a, own[a.id, learner.user_id], at)],
        comments=comments_for(learner),
    )


@blueprint.route("/gradebook/learners/<int:member_id>/<int:item_id>", methods=["GET", "POST"])
def item(course_id: int, member_id: int, item_id: int) -> ResponseReturnValue:
    visit = as_staff(course_id)
    learner, item = work.learner_of(visit.course, member_id), work.item_of(visit.course, item_id)
    if request.method == "GET":
        return _item_page(visit, learner, item)
    form = request.form
    try:
        ruling = Ruling(overrides.read_score(form.get("score", "")), "excused" in form)
        comment = overrides.read_comment(form.get("comment", ""))
        overrides.save(item, learner, me(), ruling, comment, form.get("revision", 0, type=int))
    except Refused as refusal:
        return _item_page(visit, learner, item, problem=refusal.description), refusal.code or 400
    flash("Saved.")
    return redirect(request.path, 303)


@blueprint.get("/gradebook/submissions/<int:submission_id>")
def submission(course_id: int, submission_id: int) -> str:
    visit = as_staff(course_id)
    submission, item, learner = work.submission_of(visit.course, submission_id)
    return _item_page(visit, learner, item, submission)


def _item_page(
    visit: Visit,
    learner: Membership,
    item: Item,
    shown: Submission | None = None,
    problem: str | None = None,
) -> str:
    own = sa.select(Submission).where(work.filed_under(item), Submission.user_id == learner.user_id)
    own = own.order_by(Submission.id.desc())
    submissions = paging.of_query(own, 10)
    shown = shown or db.session.scalar(own.limit(1))
    [row] = book.rows(visit.course, terms.assignments_of(visit.course), [learner])
    scored = row.scores.get(item.assignment_id)
    concerns = (Change.learner_id == learner.user_id) | Change.learner_id.is_(None)
    changes = trail.of_course(visit.course).where(Change.item_id == item.id, concerns)
    return render_template(
        "gradebook/item.html",
        visit=visit,
        learner=learner,
        item=item,
        scored=scored and scored.items.get(item.id),
        due=terms.own_terms(item.assignment, learner).deadline.due,
        submissions=submissions,
        override=overrides.find(item, learner),
        revision=overrides.revision(item, learner),
        changes=db.session.execute(changes.limit(LATEST)).all(),
        problem=problem,
        **(_details(shown, own) if shown else {}),
    )


def _details(submission: Submission, own: sa.Select[Submission]) -> dict[str, Any]:
    previous = db.session.scalar(own.where(Submission.id < submission.id).limit(1))
    gradings = (
        sa.select(Grading, Version.number)
        .join(Version, Version.id == Grading.version_id)
        .where(Grading.submission_id == submission.id)
    )
    grading = submission.grading
    return {
        "submission": submission,
        "built": versions.built_of((grading or submission).version),
        "report": grading and named_mistakes.explained(submission, grading.report),
        "edits": previous and changed_lines(previous.text, submission.text),
        "gradings": db.session.execute(gradings.order_by(Grading.id.desc()).limit(LATEST)).all(),
    }


@blueprint.get("/gradebook/trail")
def audit_trail(course_id: int) -> str:
    visit = as_staff(course_id)
    changes = paging.of_query(trail.of_course(visit.course))
    return render_template("gradebook/trail.html", visit=visit, changes=changes)
