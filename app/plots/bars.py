"""Series of values by category."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from markupsafe import Markup

from app.plots.axis import Axis, number
from app.plots.frame import LETTER, LINE, Frame, clip, series_keys, table, wrap
from app.plots.markup import element, text
from app.plots.symbols import colour, symbols
from grader.pictures import Bars
from reference.arrays import Floats

WIDEST = 130


def draw_bars(picture: Bars) -> Markup:
    count = len(picture.categories)
    values = table([one.values for one in picture.series], count)
    y = Axis.around(values, from_zero=True)
    y = Axis(y.low - 0.05 * y.span * (y.low < 0), y.high + 0.04 * y.span)  # Room for numbers.
    names = _names(picture.categories, Frame.beside_axis(picture, y).width)
    frame = Frame.beside_axis(picture, y, x_lines=max([1, *map(len, names.values())]))

    slot = frame.width / max(count, 1)
    middles = frame.left + slot * (np.arange(count) + 0.5)
    # Series that never share a category, as in a silhouette plot, need not stand side by side.
    abreast = len(values) if ((np.abs(values) > 0).sum(axis=0) > 1).any() else 1
    width = min(WIDEST, slot * (0.76 if slot > 10 else 1) / abreast)

    marks = [frame.y_grid(y)]
    for group, row in enumerate(values):
        shown = np.abs(row) > 0 if abreast < len(values) else ~np.isnan(row)
        xs = middles[shown] + width * (group % abreast - (abreast - 1) / 2)
        tips = np.column_stack([xs, frame.up(y, row[shown])])
        marks.append(_bars(tips, float(frame.up(y, 0)), width, group))
        if len(values) > 1 and width >= 14:
            marks.append(symbols(tips, group, 7, "plot-solid"))
        marks.extend(_numbers(tips, row[shown], width))
    for index, lines in names.items():
        for line, words in enumerate(lines, start=1):
            marks.append(text(words, middles[index], frame.bottom + LINE * line, "plot-middle"))
    return frame.figure(picture, marks, series_keys(picture, picture.series))


def _names(categories: Sequence[str], width: int) -> dict[int, list[str]]:
    """The lines of each label that there is room for, by category."""
    letters = min(8, max(map(len, " ".join(categories).split()), default=0)) + 1
    every = max(1, math.ceil(len(categories) * letters * LETTER / max(width, 1) / 1.2))
    room = max(letters, int(1.2 * every * width / max(len(categories), 1) / LETTER) - 1)
    return {
        index: wrap(categories[index], room) if every == 1 else [clip(categories[index], room)]
        for index in range(0, len(categories), every)
    }


def _bars(tips: Floats, zero: float, width: float, group: int) -> Markup:
    thick = width - 3 if width > 10 else width + 0.4  # Thin bars overlap, to leave no seams.
    path = "".join(f"M{x:.1f} {zero:.0f}V{y:.0f}" for x, y in tips.tolist())
    return element("path", d=path, stroke_width=f"{thick:.1f}", class_=f"plot-bars {colour(group)}")


def _numbers(tips: Floats, values: Floats, width: float) -> Iterator[Markup]:
    labels = [number(value) for value in values.tolist()]
    if all(len(label) * LETTER * 0.85 <= width for label in labels):
        for (x, y), value, label in zip(tips.tolist(), values, labels, strict=True):
            yield text(label, x, y - 14 if value >= 0 else y + LINE, "plot-value")
