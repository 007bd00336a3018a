from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import learner_required, me
from app.review import context, mastery
from app.review.days import Today

blueprint = Blueprint("review", __name__)


@blueprint.get("/review")
@learner_required
def index() -> str:
    today = Today.in_browser()
    return render_template(
        "review/index.html",
        standing=mastery.standing(me()),
        today=today,
        done=context.done(me(), today),
    )


@blueprint.get("/review/next")
@learner_required
def next_due() -> ResponseReturnValue:
    """Goes on from the exercise named `after`. What was skipped stays due."""
    today, standing = Today.in_browser(), mastery.standing(me())
    due = [item.exercise for item in standing.due(today)]
    for item in standing.items:
        if item.exercise.slug == request.args.get("after"):
            passed = mastery.place_in_review(item.exercise)
            due = [exercise for exercise in due if mastery.place_in_review(exercise) > passed]
    if not due:
        return redirect(url_for(".index"))
    return redirect(url_for("practice.exercise", slug=due[0].slug, context=today.context))


@blueprint.get("/progress")
@learner_required
def progress() -> str:
    return render_template(
        "review/progress.html", standing=mastery.standing(me()), today=Today.in_browser()
    )
