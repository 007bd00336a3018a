"""The data sets on offer, each with the settings that make its point."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.playground.scene import Point, Start
from reference import datasets
from reference.datasets import Dataset


@dataclass(frozen=True)
class Preset:
    title: str
    hint: str
    load: Callable[[], Dataset] | None
    settings: dict[str, Any] = field(default_factory=dict)
    """As the browser names them."""

    def points(self) -> list[Point]:
        if self.load is None:
            return []
        X, truth = self.load()
        return [(x, y, group) for (x, y), group in zip(X.tolist(), truth.tolist(), strict=True)]


PRESETS = {
    "blobs": Preset(
        "Gaussian blobs",
        "Round, equal and well apart. Even so, about half of all random starts get stuck.",
        datasets.four_blobs,
        {"k": 4, "seed": 2},
    ),
    "moons": Preset(
        "Two moons",
        "Borders between centroids are straight, so no start can work. Compare with DBSCAN.",
        datasets.two_moons,
        {"k": 2, "eps": 0.2},
    ),
    "elongated": Preset(
        "Elongated clusters",
        "k-means prefers round clusters, and cuts across these. A Gaussian mixture can stretch.",
        datasets.elongated,
        {"k": 3},
    ),
    "uneven": Preset(
        "Uneven sizes",
        "Splitting the large group saves more inertia than parting the two small ones.",
        datasets.uneven_sizes,
        {"k": 3},
    ),
    "unscaled": Preset(
        "Unscaled features",
        "The vertical axis is noise in large units, and it decides everything. Standardise.",
        datasets.unscaled,
        {"k": 2, "seed": 1},
    ),
    "outliers": Preset(
        "Outliers",
        "Five far points can claim a centroid of their own. Erase them and see what changes.",
        datasets.outliers,
        {"k": 3, "start": Start.KPP, "seed": 1},
    ),
    "six": Preset(
        "The six points",
        "Few enough to check by hand. Work out each step before you take it.",
        datasets.six_points,
        {
            "k": 2,
            "start": Start.MANUAL,
            "centroids": datasets.six_points_start().tolist(),
            "neighbours": 3,
        },
    ),
    "crowd": Preset(
        "Overlapping blobs",
        "2,000 points in ten groups, with so many local minima that k-means++ needs restarts too.",
        datasets.overlapping_blobs,
        {"k": 10, "start": Start.KPP},
    ),
    "own": Preset("Your own points", "Draw points on the plot, or load a table.", None, {"k": 3}),
}
