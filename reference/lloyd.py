"""Lloyd's algorithm: assign each point to its nearest centroid, move the centroids, repeat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Labels
from reference.distances import sqdist

TOLERANCE = 1e-6
MAX_ROUNDS = 300


class Round(NamedTuple):
    """One assignment, and the update that follows it."""

    before: Floats
    """The (k, d) centroids that the points were assigned to."""
    labels: Labels
    after: Floats
    """The (k, d) centroids once they have moved."""


def lloyd_step(X: Floats, C: Floats) -> tuple[Labels, Floats]:
    """One round from the centroids `C`: each point's label, and the new centroids."""
    labels = sqdist(X, C).argmin(axis=1)
    moved = np.array(C, dtype=float)
    for j in range(len(C)):
        members = X[labels == j]
        if len(members):  # An empty cluster has no mean, so it keeps its centroid.
            moved[j] = members.mean(axis=0)
    return labels, moved


def rounds(X: Floats, C: Floats, tolerance: float = TOLERANCE) -> Iterator[Round]:
    """Each round from the centroids `C`, up to the one in which they stop moving."""
    for _ in range(MAX_ROUNDS):
        labels, moved = lloyd_step(X, C)
        yield Round(C, labels, moved)
        if ((moved - C) ** 2).sum() < tolerance:
            return
        C = moved


def cost(X: Floats, labels: Labels, C: Floats) -> float:
    """The sum of squared distances from each point to the centroid that its label names."""
    return float(((X - C[labels]) ** 2).sum())


def inertia(X: Floats, labels: Labels) -> float:
    """The sum of squared distances from each point to the mean of its cluster."""
    clusters = (X[labels == label] for label in np.unique(labels))
    return float(sum(((members - members.mean(axis=0)) ** 2).sum() for members in clusters))


def random_rows(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """The simplest start: k different rows of `X`, chosen uniformly."""
    return X[rng.choice(len(X), k, replace=False)]


def lloyd_from(X: Floats, C: Floats) -> tuple[Labels, float]:
    """The final labels and inertia of a run from the centroids `C`."""
    *_, last = rounds(X, C)
    return last.labels, cost(X, last.labels, last.after)


def lloyd(X: Floats, k: int, seed: int) -> tuple[Labels, float]:
    """The final labels and inertia of a run from k random rows."""
    return lloyd_from(X, random_rows(X, k, np.random.default_rng(seed)))


def inertia_trace(X: Floats, k: int, seed: int) -> list[float]:
    """The inertia after each assignment of `lloyd`'s run, before the centroids move."""
    start = random_rows(X, k, np.random.default_rng(seed))
    return [cost(X, labels, before) for before, labels, _ in rounds(X, start)]
