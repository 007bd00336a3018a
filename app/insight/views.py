from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import paging
from app.assignments import terms
from app.courses import people
from app.courses.access import as_instructor, as_staff
from app.courses.fields import paragraphs
from app.database import db
from app.errors import wants_json
from app.gradebook import work
from app.insight import figures, named_mistakes, similarity, tasks
from app.jobs import status
from app.models.assignments import Item
from app.models.base import now
from app.models.courses import Course, Role
from app.models.grades import Comparison, Pair
from grader.folder import Kind

blueprint = Blueprint("insight", __name__, url_prefix="/courses/<int:course_id>/insight")

EXAMPLES = 4


@blueprint.get("")
def index(course_id: int) -> str:
    visit = as_staff(course_id)
    assignments = terms.assignments_of(visit.course)
    asked = request.args.get("assignment", type=int)
    opened = [each for each in assignments if each.opens_at <= now()] or assignments
    usual = next((each for each in opened if each.due_at > now()), opened[-1] if opened else None)
    chosen = next((each for each in assignments if each.id == asked), usual)
    return render_template(
        "insight/index.html",
        visit=visit,
        assignments=assignments,
        chosen=chosen,
        tallies=chosen and figures.tallies(chosen, chosen.items),
        learners=people.count(people.members(visit.course, Role.LEARNER)),
    )


@blueprint.get("/<int:item_id>")
def item(course_id: int, item_id: int) -> str:
    visit = as_staff(course_id)
    item = work.item_of(visit.course, item_id)
    return render_template(
        "insight/item.html",
        visit=visit,
        item=item,
        tally=figures.tallies(item.assignment, [item])[item.exercise_id],
        troubles=figures.troubles(item),
    )


@blueprint.get("/<int:item_id>/groups/<behaviour>")
def group(course_id: int, item_id: int, behaviour: str) -> str:
    visit = as_staff(course_id)
    item = _code_item(visit.course, item_id)
    examples = paging.of_query(figures.behaving(item, behaviour), EXAMPLES)
    return render_template(
        "insight/group.html",
        visit=visit,
        item=item,
        behaviour=behaviour,
        examples=examples if examples.rows else abort(404),
        named=named_mistakes.by_behaviour(item).get(behaviour),
        limits=named_mistakes,
    )


@blueprint.post("/<int:item_id>/groups/<behaviour>")
def name(course_id: int, item_id: int, behaviour: str) -> ResponseReturnValue:
    item, form = _code_item(as_instructor(course_id).course, item_id), request.form
    if "forget" in form:
        named_mistakes.forget(item, behaviour)
        flash("Learners are no longer told of that mistake.")
    elif db.session.scalar(figures.behaving(item, behaviour).limit(1)):
        named_mistakes.save(item, behaviour, form.get("name", ""), form.get("explanation", ""))
        flash("Learners in this course who make that mistake now get your explanation.")
    else:
        abort(404)
    return redirect(url_for(".item", course_id=course_id, item_id=item_id), 303)


@blueprint.get("/<int:item_id>/similarity")
def report(course_id: int, item_id: int) -> ResponseReturnValue:
    visit = as_staff(course_id)
    item = _code_item(visit.course, item_id)
    comparison = db.session.get(Comparison, item.id)
    job = tasks.job_of(comparison) if comparison else None
    if wants_json():
        return status.describe(job) if job else {"done": True}
    return render_template(
        "insight/similarity.html",
        visit=visit,
        item=item,
        comparison=comparison,
        job=job,
        pairs=paging.of_query(similarity.pairs(item)),
        most_characters=similarity.MAX_TEXTBOOK,
    )


@blueprint.post("/<int:item_id>/similarity")
def compare(course_id: int, item_id: int) -> ResponseReturnValue:
    item = _code_item(as_staff(course_id).course, item_id)
    tasks.start_comparing(item, paragraphs(request.form.get("textbook")))
    return redirect(request.path, 303)


@blueprint.get("/<int:item_id>/similarity/<int:first_id>/<int:second_id>")
def pair(course_id: int, item_id: int, first_id: int, second_id: int) -> str:
    visit = as_staff(course_id)
    item = _code_item(visit.course, item_id)
    pair = db.session.get(Pair, (item.id, first_id, second_id)) or abort(404)
    first, _, first_learner = work.submission_of(visit.course, first_id)
    second, _, second_learner = work.submission_of(visit.course, second_id)
    first_lines, second_lines = similarity.side_by_side(item, first.text, second.text)
    sides = [
        (first_learner, first, pair.first_share, first_lines),
        (second_learner, second, pair.second_share, second_lines),
    ]
    return render_template("insight/pair.html", visit=visit, item=item, pair=pair, sides=sides)


def _code_item(course: Course, item_id: int) -> Item:
    item = work.item_of(course, item_id)
    return item if item.exercise.kind == Kind.CODE else abort(404)
