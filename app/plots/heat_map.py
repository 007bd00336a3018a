"""A matrix, each cell shaded by its value."""

import math
from collections.abc import Iterator

import numpy as np
from markupsafe import Markup

from app.plots.axis import number
from app.plots.frame import LETTER, LINE, TOP, Frame, note, table
from app.plots.markup import element, text
from app.plots.symbols import NOISE, colour, key, symbols
from grader.pictures import HeatMap
from reference.arrays import Floats

SHADES = 16
MOST_CELLS = 80
"""Along each side. A larger matrix is sampled."""


def draw_heat_map(picture: HeatMap) -> Markup:
    shape = len(picture.rows), max(map(len, picture.rows), default=0)
    rows, columns = (range(0, size, 1 + size // (MOST_CELLS + 1)) for size in shape)
    values = table([picture.rows[row][:: columns.step] for row in rows], len(columns))
    frame = Frame.beside(picture, map(str, rows))
    if not values.size:
        return frame.figure(picture, [], [note("No values")])

    cell = np.array([frame.width / len(columns), frame.height / len(rows)])
    grid = np.stack(np.meshgrid(range(len(columns)), range(len(rows))), axis=-1)
    middles = (grid + 0.5) * cell + [frame.left, TOP]
    known = ~np.isnan(values)
    marks, keys = list(_indices(frame, middles, rows, columns)), []
    if known.any():
        labels = [number(value) for value in values[known].tolist()]
        fits = cell[1] >= LINE and max(map(len, labels)) * LETTER <= cell[0]
        darkest = 0.55 if fits else 1  # Numbers need a pale ground.
        marks.extend(_cells(middles[known], values[known], cell, darkest))
        if fits:
            places = zip(labels, middles[known].tolist(), strict=True)
            marks += [text(label, x, y + 9, "plot-value") for label, (x, y) in places]
        keys.append(_ramp(values[known], darkest))
    if not known.all():
        marks.append(symbols(middles[~known], NOISE, max(1, min(10, int(cell.min() / 3)))))
        keys.append(key("Infinite or not a number", NOISE))
    if values.shape != shape:
        keys.append(note(f"Sampled from {shape[0]:,} × {shape[1]:,}"))
    return frame.figure(picture, marks, keys)


def _cells(middles: Floats, values: Floats, cell: Floats, darkest: float) -> Iterator[Markup]:
    shades = _shades(values)
    gap = 3 if cell.min() > 24 else 0
    for shade in np.unique(shades):
        corners = (middles[shades == shade] - [cell[0] / 2, 0]).tolist()
        path = "".join(f"M{x:.1f} {y:.1f}h{cell[0] - gap:.1f}" for x, y in corners)
        yield _band(path, cell[1] - gap, shade, darkest)


def _shades(values: Floats) -> Floats:
    """Signed, and palest at zero if any value is negative, so that differences stand out."""
    depths = values - max(values.min(), 0)
    shades: Floats = (depths / (np.abs(depths).max() or 1) * (SHADES - 1)).round()
    return shades


def _band(path: str, thickness: float, shade: float, darkest: float) -> Markup:
    return element(
        "path",
        d=path,
        stroke_width=f"{thickness:.1f}",
        opacity=f"{0.06 + (darkest - 0.06) * abs(shade) / (SHADES - 1):.2f}",
        class_=f"plot-cells {colour(1 if shade < 0 else 0)}",
    )


def _ramp(values: Floats, darkest: float) -> Markup:
    shades = _shades(np.linspace(values.min(), values.max(), SHADES))
    steps = (_band(f"M{x} 1h1", 2, shade, darkest) for x, shade in enumerate(shades))
    ramp = element("svg", *steps, viewBox=f"0 0 {SHADES} 2", class_="plot-ramp", aria_hidden="true")
    return element("li", number(values.min()), ramp, number(values.max()))


def _indices(frame: Frame, middles: Floats, rows: range, columns: range) -> Iterator[Markup]:
    for i in range(0, len(rows), math.ceil(len(rows) / 12)):
        yield text(str(rows[i]), frame.left - 12, middles[i, 0, 1], "plot-end")
    for j in range(0, len(columns), math.ceil(len(columns) / 10)):
        yield text(str(columns[j]), middles[0, j, 0], frame.bottom + LINE, "plot-middle")
