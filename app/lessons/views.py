from functools import lru_cache
from itertools import groupby

from flask import Blueprint, render_template

from app.accounts.access import learner_required, me
from app.lessons import path
from app.plots import draw
from grader.computed import Passage

blueprint = Blueprint("lessons", __name__)
blueprint.add_app_template_global(path.topics, "learning_path")
# Drawing is most of a lesson page's work, and every learner gets the same pictures.
blueprint.add_app_template_global(lru_cache(maxsize=100)(draw), "draw_stored")


@blueprint.app_template_filter()
def runs(passage: Passage) -> list[Passage]:
    """The parts of a passage, with neighbouring pictures gathered so that they can share a row."""
    return [tuple(run) for _, run in groupby(passage, lambda part: isinstance(part, str))]


@blueprint.get("/learn")
@learner_required
def index() -> str:
    topics = path.topics(me())
    return render_template("lessons/index.html", topics=topics, current=path.current(topics))
