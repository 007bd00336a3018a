"""Links that open the playground on given points. `browser/playground/link.js` reads them."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

import numpy as np
from flask import url_for

from app.playground.scene import LARGEST, MAX_K, MAX_POINTS, Start
from grader.pictures import Scatter


def link_to(scatter: Scatter) -> str | None:
    """The picture's points, starting from its centres if it has any. `None` if they do not fit."""
    if not _fits(scatter.points, MAX_POINTS):
        return None
    state: dict[str, object] = {"data": "own"}
    if _fits(scatter.centres, MAX_K):
        state |= {"start": Start.MANUAL, "centroids": _rows(scatter.centres)}
    else:
        groups = len({group for group in scatter.groups if group >= 0})
        state["k"] = min(groups or 2, MAX_K, len(set(scatter.points)))
    state["points"] = _rows((index, *point) for index, point in enumerate(scatter.points))
    return f"{url_for('playground.page')}#{urlencode(state)}"


def _fits(places: Sequence[tuple[float, float]], most: int) -> bool:
    return 0 < len(places) <= most and bool((np.abs(places) <= LARGEST).all())


def _rows(rows: Iterable[tuple[float, ...]]) -> str:
    return "~".join("_".join(map(str, row)) for row in rows)
