"""Assignments as a course's members see them."""

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from app.assignments import exams, rules, scores, terms
from app.assignments.access import assignment_in, to_page_of
from app.assignments.pages import staff
from app.courses import people
from app.courses.access import Visit, as_member
from app.models.base import now
from app.models.courses import Membership, Role

blueprint = Blueprint("assignments", __name__, url_prefix="/courses/<int:course_id>")
blueprint.register_blueprint(staff.blueprint)


def _learner(visit: Visit) -> Membership:
    return visit.membership if visit.membership and not visit.is_staff else abort(403)


@blueprint.get("")
def index(course_id: int) -> str:
    visit = as_member(course_id)
    assignments = terms.assignments_of(visit.course, drafts=visit.is_staff)
    shared = {"visit": visit, "assignments": assignments, "at": now()}
    if visit.is_staff:
        learners = people.count(people.members(visit.course, Role.LEARNER))
        return render_template("assignments/staff_index.html", learners=learners, **shared)
    learner = _learner(visit)
    own = terms.terms_for(assignments, [learner])
    return render_template(
        "assignments/index.html",
        terms={key: each for (key, _), each in own.items()},
        scores=scores.load(visit.course, assignments, [learner])[learner.user_id],
        released=terms.released(assignments, now()),
        **shared,
    )


@blueprint.get("/assignments/<int:assignment_id>")
def show(course_id: int, assignment_id: int) -> str:
    visit = as_member(course_id)
    assignment = assignment_in(visit, assignment_id)
    if visit.is_staff:
        return staff.page(visit, assignment)
    learner, at = _learner(visit), now()
    own = terms.own_terms(assignment, learner)
    is_sealed = at < own.deadline.opens or rules.is_unseen_exam(assignment, own, at)
    items = [] if is_sealed else rules.items_for(assignment, learner.user_id)
    every = scores.load(visit.course, terms.assignments_of(visit.course), [learner])
    return render_template(
        "assignments/show.html",
        visit=visit,
        assignment=assignment,
        own=own,
        at=at,
        items=items,
        score=every[learner.user_id][assignment.id],
        is_released=bool(terms.released([assignment], at)),
        comments=scores.comments_for(learner),
    )


@blueprint.post("/assignments/<int:assignment_id>/start")
def start(course_id: int, assignment_id: int) -> ResponseReturnValue:
    visit = as_member(course_id)
    assignment, learner = assignment_in(visit, assignment_id), _learner(visit)
    exams.start(assignment, learner)
    if not (items := rules.items_for(assignment, learner.user_id)):
        return to_page_of(assignment)
    slug = items[0].exercise.slug
    return redirect(url_for("practice.exercise", slug=slug, context=assignment.context))


@blueprint.post("/assignments/<int:assignment_id>/hand-in")
def hand_in(course_id: int, assignment_id: int) -> ResponseReturnValue:
    visit = as_member(course_id)
    assignment = assignment_in(visit, assignment_id)
    exams.hand_in(assignment, _learner(visit))
    flash("Your exam is handed in.")
    return to_page_of(assignment)
