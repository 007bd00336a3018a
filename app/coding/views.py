from typing import Annotated, Any

import msgspec
from flask import Blueprint, abort, render_template, request

from app import current
from app.accounts.access import learner_required, me
from app.catalogue import versions
from app.coding.tasks import run_code
from app.database import db
from app.errors import Refused
from app.jobs import queue, status
from app.practice import drafts, submissions
from app.practice.rules import Feedback, Rules
from app.practice.views import opened
from grader import answers, code
from grader.code import display
from grader.folder import Kind
from grader.report import Verdict

blueprint = Blueprint("coding", __name__)


class Run(msgspec.Struct):
    text: str
    own_input: Annotated[list[str], msgspec.Meta(max_length=50)] | None = None


@blueprint.app_template_global()
def grading_rules(built: code.Built) -> list[tuple[str, str]]:
    return code.rules(built)


@blueprint.app_template_global()
def own_inputs(built: code.Built) -> list[tuple[str, str]]:
    """Each parameter with an example, unless the exercise takes no inputs from learners."""
    if not built.settings.own_input:
        return []
    return list(zip(built.parameters, code.example_inputs(built), strict=False))


@blueprint.app_template_filter()
def as_python(value: object) -> str:
    return display.show(value)


def _rules(slug: str) -> Rules:
    exercise, rules = opened(slug)
    return rules if exercise.kind == Kind.CODE else abort(404)


@blueprint.post("/exercises/<slug>/runs")
@learner_required
@submissions.rate_limited
def run(slug: str) -> dict[str, Any]:
    rules, sent = _rules(slug), current.body(Run)
    for text in (sent.text, *(sent.own_input or ())):
        drafts.check_text(text)
    submissions.check_gradable(rules.version.exercise)
    if sent.own_input is not None and not rules.own_input:
        raise Refused("Inputs of your own are turned off here.", 403)
    job = queue.enqueue(
        run_code,
        me().id,
        version_id=rules.version.id,
        text=sent.text,
        own_input=sent.own_input,
        diagnose=rules.feedback != Feedback.HELD,
    )
    return status.describe(job)


@blueprint.post("/exercises/<slug>/file")
@learner_required
@submissions.rate_limited
def read_file(slug: str) -> dict[str, str]:
    """Turns an upload into text for the editor. Nothing is stored."""
    built, file = versions.built_of(_rules(slug).version), request.files["file"]
    try:
        return {"text": answers.read(Kind.CODE, file.filename or "", file.read(), built.function)}
    except ValueError as error:
        raise Refused(str(error)) from error


@blueprint.get("/exercises/<slug>/solution")
@learner_required
def solution(slug: str) -> dict[str, str]:
    rules = _rules(slug)
    if not rules.solution:
        abort(403)
    own = submissions.own(me(), rules.version.exercise_id, rules.context)
    has_passed = db.session.scalar(own.filter_by(verdict=Verdict.PASSED).limit(1))
    source = has_passed and versions.built_of(rules.version).solution
    return {"html": render_template("coding/solution.html", solution=source)}
