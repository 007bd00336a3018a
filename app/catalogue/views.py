import sqlalchemy as sa
from flask import Blueprint, abort, render_template, request

from app.accounts.access import learner_required, me
from app.catalogue import listing
from app.catalogue.kinds import KIND_NAMES
from app.database import db
from app.models.courses import Course, Membership, Role
from app.practice import rules
from grader.folder import Kind
from grader.sandbox import unavailable_reason

blueprint = Blueprint("catalogue", __name__)

_LATEST_COURSES = (
    sa.select(Course)
    .join(Membership)
    .where(Membership.user_id == sa.bindparam("user"), Membership.role == Role.LEARNER)
    .order_by(Course.id.desc())
    .limit(3)
)


@blueprint.get("/exercises")
@blueprint.get("/")
@learner_required
def index() -> str:
    kind = request.args.get("kind", Kind.CODE)
    if kind not in KIND_NAMES:
        abort(404)
    entries = listing.entries(me())
    groups = [
        (lesson, [entry for entry in group if entry.exercise.kind == kind])
        for lesson, group in listing.by_topic(entries)
    ]
    return render_template(
        "catalogue/index.html",
        tabs=KIND_NAMES,
        kind=kind,
        entries=entries,
        groups=[(lesson, group) for lesson, group in groups if group],
        courses=db.session.scalars(_LATEST_COURSES, {"user": me().id}).all(),
        withheld=rules.withheld(me()),
        no_sandbox=unavailable_reason(),
    )
