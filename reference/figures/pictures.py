"""Shorthand for the pictures that a lesson or question can show."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Floats, Labels

Values = dict[str, object]


def scatter(title: str, alt: str, X: Floats, **more: object) -> Values:
    """`more` may hold `groups`, `centres`, `marked`, `x_label` and `y_label`."""
    return {"type": "scatter", "title": title, "alt": alt, "points": X.round(3), **more}


def means(X: Floats, labels: Labels) -> Floats:
    return np.array([X[labels == label].mean(axis=0) for label in np.unique(labels)])


def clusters(title: str, alt: str, X: Floats, labels: Labels) -> Values:
    return scatter(title, alt, X, groups=labels, centres=means(X, labels))


def lines(
    title: str, alt: str, x: ArrayLike, series: Mapping[str, ArrayLike], axes: tuple[str, str]
) -> Values:
    return {"type": "lines", "x": np.asarray(x), **_chart(title, alt, series, axes)}


def bars(
    title: str,
    alt: str,
    categories: Sequence[str],
    series: Mapping[str, ArrayLike],
    axes: tuple[str, str],
) -> Values:
    return {"type": "bars", "categories": categories, **_chart(title, alt, series, axes)}


def point(coordinates: Floats) -> str:
    inside = ",\N{NO-BREAK SPACE}".join(f"{value:.3g}" for value in coordinates)
    return f"({inside})".replace("-", "−")


def points(X: Floats) -> str:
    *rest, last = map(point, X)
    return f"{', '.join(rest)} and {last}" if rest else last


def listed(values: ArrayLike, form: str) -> str:
    return "; ".join(format(value, form) for value in np.ravel(values))


def _chart(title: str, alt: str, series: Mapping[str, ArrayLike], axes: tuple[str, str]) -> Values:
    named = [{"name": name, "values": np.asarray(values)} for name, values in series.items()]
    return {"title": title, "alt": alt, "series": named, "x_label": axes[0], "y_label": axes[1]}
