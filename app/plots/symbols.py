"""A shape for each group, so that colour is never the only sign of it."""

import math

import numpy as np
from markupsafe import Markup

from app.plots.markup import element
from reference.arrays import Floats

NOISE = -1


def _polygon(corners: int, radius: float, turn: float = 0, dent: float = 1) -> Floats:
    """Corners clockwise from the top. Every second one is pulled in to `dent` of the radius."""
    angles = math.tau * (np.arange(corners) / corners + turn)
    radii = radius * np.resize([1, dent], corners)
    return np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)])


_POLYGONS = (
    _polygon(3, 1.4),
    _polygon(4, 1.25, turn=1 / 8),
    _polygon(4, 1.3),
    _polygon(3, 1.4, turn=1 / 2),
    _polygon(10, 1.5, dent=0.48),
    _polygon(3, 1.4, turn=1 / 4),
    _polygon(8, 1.6, dent=0.38),
    _polygon(3, 1.4, turn=3 / 4),
    _polygon(8, 1.6, turn=1 / 8, dent=0.38),
)
GROUPS = 1 + len(_POLYGONS)


def outline(group: int, radius: int) -> str:
    """SVG path data for the group's shape, relative to its middle."""
    r = radius
    if group < 0:
        return f"m{-r} {-r}l{2 * r} {2 * r}m0 {-2 * r}l{-2 * r} {2 * r}"
    if group % GROUPS == 0:
        return f"m{-r} 0a{r} {r} 0 1 0 0-.1z"
    corners = (_POLYGONS[group % GROUPS - 1] * r).round().astype(int)
    # Pairs that follow a move are lines.
    return "m" + " ".join(map(str, np.diff(corners, axis=0, prepend=0).flat)) + "z"


def colour(group: int) -> str:
    """The class that gives the group's colour."""
    return "plot-noise" if group < 0 else f"plot-group-{group % GROUPS}"


def symbols(places: Floats, group: int, radius: int, class_: str = "plot-points") -> Markup:
    """One path with the group's shape at each of the (n, 2) places. Repeats are drawn once."""
    known = np.unique(places[~np.isnan(places).any(axis=1)].round().astype(int), axis=0)
    shape = outline(group, radius)
    path = "".join(f"M{x} {y}{shape}" for x, y in known.tolist())
    return element("path", d=path, class_=f"{class_} {colour(group)}")


def key(name: str, group: int, class_: str = "plot-points") -> Markup:
    """One entry of a legend."""
    shape = symbols(np.zeros((1, 2)), group, 9, class_)
    return element("li", element("svg", shape, viewBox="-16 -16 32 32", aria_hidden="true"), name)
