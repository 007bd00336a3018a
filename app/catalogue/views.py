from flask import Blueprint, abort, render_template, request

from app.accounts.access import learner_required, me
from app.catalogue import listing
from grader.folder import Kind
from grader.sandbox import unavailable_reason

blueprint = Blueprint("catalogue", __name__)

TABS = {Kind.CODE: "Code", Kind.WRITTEN: "Written answers", Kind.QUIZ: "Quiz questions"}


@blueprint.get("/exercises")
@blueprint.get("/")
@learner_required
def index() -> str:
    kind = request.args.get("kind", Kind.CODE)
    if kind not in TABS:
        abort(404)
    entries = listing.entries(me())
    groups = [
        (lesson, [entry for entry in group if entry.exercise.kind == kind])
        for lesson, group in listing.by_topic(entries)
    ]
    return render_template(
        "catalogue/index.html",
        tabs=TABS,
        kind=kind,
        entries=entries,
        groups=[(lesson, group) for lesson, group in groups if group],
        no_sandbox=unavailable_reason(),
    )
