"""Points in a plane, by group, with centres and points singled out."""

import numpy as np
from markupsafe import Markup

from app.plots.axis import Axis, drawable
from app.plots.frame import MOST_KEYS, Frame, note
from app.plots.symbols import GROUPS, NOISE, key, symbols
from grader.pictures import Scatter
from reference.arrays import Floats, Labels

MOST_RATIO = 12


def draw_scatter(picture: Scatter) -> Markup:
    points = drawable(picture.points).reshape(-1, 2)
    centres = drawable(picture.centres).reshape(-1, 2)
    everything = np.vstack([points, centres])
    frame, x, y = _fit(picture, everything)
    places, groups = frame.places(x, y, points), _groups(picture)
    radius = 10 if len(points) <= 40 else 7 if len(points) <= 300 else 5
    present = np.unique(groups).tolist()
    marked = [index for index in picture.marked if 0 <= index < len(points)]

    marks = [frame.x_grid(x), frame.y_grid(y)]
    looks = np.where(groups < 0, NOISE, groups % GROUPS)
    marks += [symbols(places[looks == look], look, radius) for look in np.unique(looks).tolist()]
    # A centre is hollow, so that it hides no point.
    at_centres = frame.places(x, y, centres)
    for look in range(min(GROUPS, len(centres))):
        marks.append(symbols(at_centres[look::GROUPS], look, 17, "plot-halo"))
        marks.append(symbols(at_centres[look::GROUPS], look, 17, "plot-centre"))
    marks.append(symbols(places[marked], 0, radius + 8, "plot-marked"))

    keys = []
    if present != [0] and len(present) <= MOST_KEYS:
        keys += [key("Noise" if group < 0 else f"Cluster {group}", group) for group in present]
    if len(centres):
        keys.append(key("Centroid", 0, "plot-centre"))
    if marked:
        keys.append(key("Singled out", 0, "plot-marked"))
    if lost := int(np.isnan(everything).any(axis=1).sum()):
        keys.append(note(f"{lost:,} not drawn: infinite or not a number"))
    return frame.figure(picture, marks, keys)


def _groups(picture: Scatter) -> Labels:
    groups = np.zeros(len(picture.points), dtype=np.intp)
    given = picture.groups[: len(groups)]
    groups[: len(given)] = [min(max(group, NOISE), 2**62) for group in given]
    return groups


def _fit(picture: Scatter, points: Floats) -> tuple[Frame, Axis, Axis]:
    """Axes on one scale, so that what looks nearest is nearest, unless that flattens the data."""
    x, y = Axis.around(points[:, 0]), Axis.around(points[:, 1])
    frame = Frame.beside_axis(picture, y)
    if not 1 / MOST_RATIO < x.span / y.span < MOST_RATIO:
        return frame, x, y
    y = y.widened(max(y.span, x.span * frame.height / frame.width))
    frame = Frame.beside_axis(picture, y)
    return frame, x.widened(max(x.span, y.span * frame.width / frame.height)), y
