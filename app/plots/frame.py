"""What every plot has around its marks: a grid, labelled axes, a caption and a legend."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from app.plots.axis import Axis, drawable
from app.plots.markup import element, text
from app.plots.symbols import key
from grader.pictures import Picture, Series
from reference.arrays import Floats

# About two units to a pixel, so that whole numbers place everything finely enough.
WIDTH, HEIGHT = 900, 600
TOP, RIGHT = 16, WIDTH - 24
LETTER = 17
"""The width of a digit at the largest type that the stylesheet uses."""
LINE = 32
MOST_KEYS = 12


@dataclass(frozen=True)
class Frame:
    """The rectangle that holds the marks."""

    left: int
    bottom: int

    @classmethod
    def beside(cls, picture: Picture, y_labels: Iterable[str], x_lines: int = 1) -> Frame:
        """The room that is left by the picture's labels."""
        widest = max(map(len, y_labels), default=0)
        left = 20 + LETTER * widest + (LINE + 8) * bool(picture.y_label)
        return cls(left, HEIGHT - 14 - LINE * x_lines - (LINE + 6) * bool(picture.x_label))

    @classmethod
    def beside_axis(cls, picture: Picture, y: Axis, x_lines: int = 1) -> Frame:
        return cls.beside(picture, (label for _, label in y.ticks()), x_lines)

    @property
    def width(self) -> int:
        return RIGHT - self.left

    @property
    def height(self) -> int:
        return self.bottom - TOP

    def across(self, axis: Axis, values: ArrayLike) -> Floats:
        return self.left + self.width * axis.share(values)

    def up(self, axis: Axis, values: ArrayLike) -> Floats:
        return self.bottom - self.height * axis.share(values)

    def places(self, x: Axis, y: Axis, points: Floats) -> Floats:
        return np.column_stack([self.across(x, points[:, 0]), self.up(y, points[:, 1])])

    def x_grid(self, axis: Axis) -> Markup:
        widest = max((len(label) for _, label in axis.ticks()), default=1)
        ticks = axis.ticks(most=min(12, max(2, self.width // (LETTER * (widest + 3)))))
        at = [(float(self.across(axis, value)), label) for value, label in ticks]
        grid = "".join(f"M{x:.0f} {TOP}V{self.bottom}" for x, _ in at)
        fitting = [(x, label) for x, label in at if x + LETTER * len(label) / 2 <= WIDTH]
        labels = (text(label, x, self.bottom + LINE, "plot-middle") for x, label in fitting)
        return element("g", element("path", d=grid, class_="plot-grid"), *labels)

    def y_grid(self, axis: Axis) -> Markup:
        at = [(float(self.up(axis, value)), label) for value, label in axis.ticks()]
        grid = "".join(f"M{self.left} {y:.0f}H{RIGHT}" for y, _ in at)
        labels = (text(label, self.left - 12, y, "plot-end") for y, label in at)
        base = element("path", d=f"M{self.left} {self.bottom}H{RIGHT}", class_="plot-base")
        return element("g", element("path", d=grid, class_="plot-grid"), base, *labels)

    def figure(self, picture: Picture, marks: Iterable[Markup], keys: Sequence[Markup]) -> Markup:
        drawing = element(
            "svg",
            *marks,
            *self._titles(picture),
            viewBox=f"0 0 {WIDTH} {HEIGHT}",
            role="img",
            aria_label=picture.alt or picture.title,
        )
        legend = element("ul", *keys, class_="plot-legend", aria_label="Legend") if keys else ""
        caption = element("figcaption", picture.title)
        return element("figure", caption, drawing, legend, class_="plot")

    def _titles(self, picture: Picture) -> list[Markup]:
        x_title = text(clip(picture.x_label, 52), self.left + self.width / 2, HEIGHT - 10, "")
        y_title = text(clip(picture.y_label, 38), -TOP - self.height / 2, LINE - 6, "")
        return [
            element("g", x_title, class_="plot-title"),
            element("g", y_title, class_="plot-title", transform="rotate(-90)"),
        ]


def clip(words: str, letters: int) -> str:
    return words if len(words) <= letters else words[: letters - 1] + "…"


def wrap(words: str, letters: int) -> list[str]:
    """At most two lines."""
    return textwrap.wrap(words, letters, max_lines=2, placeholder="…")


def table(rows: Sequence[Sequence[float | None]], length: int) -> Floats:
    """The rows at one length, with NaN wherever there is nothing to draw."""
    values = np.full((len(rows), length), np.nan)
    for row, given in zip(values, rows, strict=True):
        row[: len(given)] = drawable(np.array(given[:length], dtype=float))
    return values


def series_keys(picture: Picture, series: Sequence[Series]) -> list[Markup]:
    """A lone series needs no legend if the axis already names it."""
    if len(series) == 1 and picture.y_label:
        return []
    return [key(one.name, group) for group, one in enumerate(series[:MOST_KEYS]) if one.name]


def note(words: str) -> Markup:
    """A remark in the legend."""
    return element("li", words)
