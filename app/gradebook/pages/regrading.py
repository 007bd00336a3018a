"""One page takes a regrade from its start, through its preview, to its undoing."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import paging
from app.accounts.access import me
from app.courses.access import as_instructor
from app.database import db
from app.errors import wants_json
from app.gradebook import proposals, regrades, work
from app.models.assignments import Item
from app.models.exercises import Version
from app.models.grades import Regrade, Stage

blueprint = Blueprint("regrading", __name__, url_prefix="/gradebook/regrade/<int:item_id>")


@blueprint.get("")
def show(course_id: int, item_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    item = work.item_of(visit.course, item_id)
    regrade = regrades.latest(item, Stage.OPEN)
    progress = regrade and regrades.progress(regrade)
    if wants_json():
        if not progress or progress.is_complete:
            return {"done": True}
        step = f"{progress.done:,} of {progress.total:,} submissions"
        return {"done": False, "step": step, "progress": progress.done / progress.total}
    return render_template(
        "gradebook/regrade.html",
        visit=visit,
        item=item,
        newest=db.session.get(Version, item.exercise.version_id),
        regrade=regrade,
        progress=progress,
        applied=regrades.latest(item, Stage.APPLIED),
        **(_preview(regrade) if regrade and progress and progress.is_complete else {}),
    )


def _preview(regrade: Regrade) -> dict[str, Any]:
    effects = proposals.effects(regrade)
    page = paging.of_list(effects)
    return {
        "effects": page,
        "learners": proposals.learners(regrade.item, [effect.user_id for effect in page.rows]),
        "falls": sum(effect.falls for effect in effects),
        "marked": regrades.marked_by_staff(regrade),
    }


@blueprint.post("")
def start(course_id: int, item_id: int) -> ResponseReturnValue:
    regrades.start(item := _item(course_id, item_id))
    return _back_to(item)


@blueprint.post("/apply")
def apply(course_id: int, item_id: int) -> ResponseReturnValue:
    item, form = _item(course_id, item_id), request.form
    may_fall, marks_again = form.get("falls") == "allow", "marks_again" in form
    regrades.apply(item, _asked(), me(), may_fall=may_fall, marks_again=marks_again)
    flash("The regrade is applied.")
    return _back_to(item)


@blueprint.post("/discard")
def discard(course_id: int, item_id: int) -> ResponseReturnValue:
    regrades.discard(item := _item(course_id, item_id), _asked())
    flash("The regrade is discarded. No score has changed.")
    return _back_to(item)


@blueprint.post("/undo")
def undo(course_id: int, item_id: int) -> ResponseReturnValue:
    regrades.undo(item := _item(course_id, item_id), _asked(), me())
    flash("The regrade is undone.")
    return _back_to(item)


def _item(course_id: int, item_id: int) -> Item:
    return work.item_of(as_instructor(course_id).course, item_id)


def _asked() -> int:
    return request.form.get("regrade", 0, type=int)


def _back_to(item: Item) -> ResponseReturnValue:
    return redirect(url_for(".show", course_id=item.assignment.course_id, item_id=item.id), 303)
