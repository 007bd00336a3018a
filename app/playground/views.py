from typing import Any

import msgspec
from flask import Blueprint, Response, abort, render_template, request, url_for

from app import current
from app.accounts.access import learner_required, me
from app.errors import Refused
from app.jobs import status
from app.playground import budget, methods, own_code, surveys
from app.playground.links import link_to
from app.playground.presets import PRESETS
from app.playground.scene import MAX_K, MAX_POINTS, MAX_SEED, Scene, check_count
from app.playground.trace import trace
from app.plots.symbols import GROUPS, NOISE, outline
from app.practice.submissions import rate_limited
from grader.tables import read_numbers

blueprint = Blueprint("playground", __name__, url_prefix="/playground")
blueprint.add_app_template_global(link_to, "playground_link")
blueprint.add_app_template_filter(link_to, "playground_link")

MAX_TABLE_BYTES = 2 * 2**20
SHAPE_RADIUS = 100


@blueprint.get("")
@learner_required
def page() -> str:
    return render_template(
        "playground/page.html",
        presets=PRESETS,
        playground=_for_the_script(),
        restarts_per_k=surveys.RESTARTS_PER_K,
        silhouette_points=surveys.SILHOUETTE_POINTS,
        code_refusal=own_code.refusal(me()),
        code=own_code.latest(me()),
    )


@blueprint.get("/presets/<name>")
@learner_required
@budget.metered
def preset(name: str) -> Response:
    return _json({"points": (PRESETS.get(name) or abort(404)).points()})


@blueprint.post("/trace")
@learner_required
@budget.metered
def run() -> Response:
    return _json(trace(current.body(Scene)))


@blueprint.post("/restarts")
@learner_required
@budget.metered
def restarts() -> Response:
    return _json(surveys.restarts(current.body(Scene), _skip()))


@blueprint.post("/candidates")
@learner_required
@budget.metered
def candidates() -> Response:
    return _json(surveys.candidates(current.body(Scene), _skip()))


@blueprint.post("/comparison")
@learner_required
@budget.metered
def comparison() -> Response:
    return _json(methods.cluster(current.body(methods.Comparison)))


@blueprint.post("/table")
@learner_required
@budget.metered
def table() -> Response:
    data = request.files["table"].read(MAX_TABLE_BYTES + 1)
    if len(data) > MAX_TABLE_BYTES:
        raise Refused(f"A table can be at most {MAX_TABLE_BYTES // 2**20} MB.", 413)
    try:
        names, values = read_numbers(data, MAX_POINTS)
    except ValueError as error:
        raise Refused(str(error)) from error
    check_count(len(values))
    if len(names) < 2:
        raise Refused(f"A plot needs two columns of numbers, and this has only “{names[0]}”.")
    return _json({"names": names, "rows": values.tolist()})


@blueprint.post("/duel")
@learner_required
@rate_limited
def duel() -> dict[str, Any]:
    return status.describe(own_code.enqueue(me(), current.body(own_code.Attempt)))


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def _skip() -> int:
    return max(0, request.args.get("skip", 0, type=int))


def _for_the_script() -> dict[str, object]:
    return {
        "url": url_for(".page"),
        "presets": {
            name: {"url": url_for(".preset", name=name), "hint": one.hint, "settings": one.settings}
            for name, one in PRESETS.items()
        },
        "shapes": [outline(group, SHAPE_RADIUS) for group in range(NOISE, GROUPS)],
        "shapeRadius": SHAPE_RADIUS,
        "maxK": MAX_K,
        "maxSeed": MAX_SEED,
        "maxPoints": MAX_POINTS,
        "maxNeighbours": methods.MAX_NEIGHBOURS,
        "maxTableBytes": MAX_TABLE_BYTES,
    }
