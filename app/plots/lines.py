"""Series of values against one horizontal axis."""

import numpy as np
from markupsafe import Markup

from app.plots.axis import Axis, drawable
from app.plots.frame import Frame, series_keys, table
from app.plots.markup import element
from app.plots.symbols import colour, symbols
from grader.pictures import Lines
from reference.arrays import Floats

MOST_SYMBOLS = 30


def draw_lines(picture: Lines) -> Markup:
    xs = drawable(picture.x)
    values = table([one.values for one in picture.series], len(xs))
    known = values[~np.isnan(values)]
    near_zero = bool(known.size and 0 <= known.min() < known.max() / 3)
    x = Axis.around(xs, whole=bool((xs == xs.round()).all()))
    y = Axis.around(values, from_zero=near_zero)
    frame = Frame.beside_axis(picture, y)

    marks = [frame.x_grid(x), frame.y_grid(y)]
    for group, ys in enumerate(values):
        places = frame.places(x, y, np.column_stack([xs, ys]))
        marks.append(element("path", d=_path(places), class_=f"plot-line {colour(group)}"))
        # Each later series has smaller symbols, so that two equal series both show.
        radius = max(6, 10 - 2 * group) if len(values) > 1 else 8
        marks.append(symbols(places[:: 1 + len(xs) // MOST_SYMBOLS], group, radius, "plot-solid"))
    return frame.figure(picture, marks, series_keys(picture, picture.series))


def _path(places: Floats) -> str:
    """A line through the places, broken wherever one is missing."""
    known = ~np.isnan(places).any(axis=1)
    joined = np.append(False, known)[:-1]
    steps = zip(places[known].tolist(), joined[known], strict=True)
    return "".join(f"{'L' if join else 'M'}{x:.0f} {y:.0f}" for (x, y), join in steps)
