"""What a learner may do in an assignment."""

from datetime import datetime
from functools import partial

from flask import abort, render_template

from app.assignments import scoring, terms, withholding
from app.assignments.terms import Terms
from app.courses.access import Visit, visit_by
from app.database import db
from app.errors import Refused
from app.models.accounts import User
from app.models.assignments import CONTEXT, Assignment, Item, Release
from app.models.base import now
from app.models.exercises import Exercise
from app.practice import rules, submissions
from app.practice.rules import Feedback, Rules
from grader.folder import Kind

rules.withholder(withholding.counting_for_credit)


@rules.context(CONTEXT)
def assignment_rules(user: User, exercise: Exercise, assignment_id: int, at: datetime) -> Rules:
    assignment = db.session.get(Assignment, assignment_id) or abort(404)
    visit = visit_by(user, assignment.course_id)
    if visit.is_staff or visit.membership is None:
        return _trial(visit, assignment, exercise)
    own = terms.own_terms(assignment, visit.membership)
    # Drafts are collected as at the sitting's end, even if the exam has since been postponed.
    is_collection = own.sitting is not None and at == own.deadline.closes
    if not assignment.published or (at < own.deadline.opens and not is_collection):
        abort(404)
    if is_unseen_exam(assignment, own, at):
        raise Refused("An exam's questions are shown once you start it, on its own page.", 403)
    items = items_for(assignment, user.id)
    item = _item(items, exercise)
    is_released = assignment.id in terms.released([assignment], at)
    is_over = _is_over(assignment, at)
    tells_all = is_released and is_over and exercise.id not in rules.withheld(user)
    spent = submissions.attempts_spent(user, exercise.id, assignment.context) if own.attempts else 0
    left = None if own.attempts is None else max(0, own.attempts - spent)
    is_running = own.sitting is not None and at <= own.deadline.closes
    # Once it is over, the exercise may count elsewhere, where probing is not allowed.
    may_probe = assignment.counterexamples and not assignment.is_exam and not is_over
    return Rules(
        version=item.version,
        context=assignment.context,
        closed=_why_closed(own, at, left),
        feedback=_feedback(exercise, is_released, tells_all),
        hints=tells_all,
        solution=tells_all,
        counterexample=tells_all or may_probe,
        own_input=tells_all or (is_released and may_probe),
        for_credit=True,
        attempts_left=left,
        ends_at=own.deadline.closes if assignment.is_exam and is_running else None,
        variant=_fixed_variant(user, item),
        section="Courses",
        banner=partial(_banner, visit, item, items, own, at),
    )


def is_unseen_exam(assignment: Assignment, own: Terms, at: datetime) -> bool:
    return assignment.is_exam and not own.sitting and not _is_over(assignment, at)


def _is_over(assignment: Assignment, at: datetime) -> bool:
    return at > assignment.closes_at and at > terms.last_closes([assignment])[assignment.id]


def items_for(assignment: Assignment, user_id: int) -> list[Item]:
    drawn = set(scoring.drawn(terms.policy_of(assignment), user_id))
    return [item for item in assignment.items if item.id in drawn]


def _item(items: list[Item], exercise: Exercise) -> Item:
    return next((item for item in items if item.exercise_id == exercise.id), None) or abort(404)


def _trial(visit: Visit, assignment: Assignment, exercise: Exercise) -> Rules:
    """Staff can answer at any time. Their work counts for nothing."""
    item = _item(assignment.items, exercise)
    banner = partial(_banner, visit, item, assignment.items, None, now())
    return Rules(item.version, assignment.context, section="Courses", banner=banner)


def _why_closed(own: Terms, at: datetime, attempts_left: int | None) -> str:
    if own.sitting and own.sitting.finished_at and at > own.sitting.finished_at:
        return "You have handed this exam in."
    if at > own.deadline.closes:
        return "Time is up. What you had saved is submitted." if own.sitting else "This has closed."
    return "You have used all your attempts." if attempts_left == 0 else ""


def _feedback(exercise: Exercise, is_released: bool, tells_all: bool) -> Feedback:
    if not is_released:
        return Feedback.HELD
    return Feedback.FULL if tells_all and exercise.kind != Kind.CODE else Feedback.TOTAL


def _fixed_variant(user: User, item: Item) -> int | None:
    """Where an answer can be changed without feedback, its question must stay the same."""
    if item.assignment.release == Release.AT_ONCE and not item.assignment.is_exam:
        return None
    return submissions.secret_number(f"item {item.assignment.seed} {item.id} {user.id}")


def _banner(visit: Visit, item: Item, items: list[Item], own: Terms | None, at: datetime) -> str:
    return render_template(
        "assignments/banner.html", visit=visit, item=item, items=items, own=own, at=at
    )
