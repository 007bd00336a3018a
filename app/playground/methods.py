"""Other ways to cluster the same points, side by side with k-means."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from app.errors import Refused
from app.playground.scene import Scene
from app.playground.surveys import best_run
from reference.arrays import Floats, Labels

COMPARED_POINTS = 2000
"""DBSCAN and hierarchical clustering can need memory for every pair of points."""
MAX_NEIGHBOURS = 50


class Method(StrEnum):
    KMEANS = "kmeans"
    DBSCAN = "dbscan"
    MIXTURE = "mixture"
    HIERARCHICAL = "hierarchical"


class Comparison(Struct, frozen=True):
    scene: Scene
    method: Method
    eps: Annotated[float, Meta(gt=0)] | None = None
    neighbours: Annotated[int, Meta(ge=1, le=MAX_NEIGHBOURS)] = 5
    linkage: Literal["ward", "average", "complete", "single"] = "ward"


class Clustering(Struct, frozen=True):
    indices: list[int]
    """Of the points that were clustered."""
    labels: list[int]
    agreement: float | None
    suggested_eps: float | None
    unit: list[float]


def cluster(asked: Comparison) -> Clustering:
    from app.playground import estimators  # scikit-learn takes most of a second to import

    scene = asked.scene
    if scene.distinct < 2:
        raise Refused("There is nothing to compare until there are two different points.")
    indices = scene.sample(COMPARED_POINTS)
    X, suggested = scene.X[indices], None
    match asked.method:
        case Method.KMEANS:
            labels = best_run(scene, scene.k)[1][indices]
        case Method.DBSCAN:
            suggested = estimators.suggest_eps(X, asked.neighbours)
            labels = estimators.dbscan(X, asked.eps or suggested, asked.neighbours)
        case Method.MIXTURE:
            scene.check_room(scene.k)
            labels = estimators.mixture(X, scene.k)
        case Method.HIERARCHICAL:
            scene.check_room(scene.k)
            labels = estimators.hierarchical(X, scene.k, asked.linkage)
    return Clustering(
        indices.tolist(),
        _left_to_right(X, labels),
        scene.agreement(labels, indices),
        suggested,
        scene.units[1].tolist(),
    )


def _left_to_right(X: Floats, labels: Labels) -> list[int]:
    """Renumbered, so that methods which agree also look alike. Noise stays -1."""
    clusters = sorted(set(labels.tolist()) - {-1}, key=lambda label: X[labels == label, 0].mean())
    names = {label: name for name, label in enumerate(clusters)}
    return [names.get(label, -1) for label in labels.tolist()]
