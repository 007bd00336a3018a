"""k-means as it is used in practice: seeded well, restarted, and with k chosen from the data."""

from collections.abc import Iterable

import numpy as np

from reference.arrays import Floats, Labels
from reference.lloyd import lloyd_from
from reference.seeding import kpp_seeds
from reference.silhouette import silhouette


def kmeans(X: Floats, k: int, seed: int = 0, restarts: int = 10) -> tuple[Labels, float]:
    """The labels and inertia of the best of several runs, each from a k-means++ start."""
    rng = np.random.default_rng(seed)
    runs = (lloyd_from(X, kpp_seeds(X, k, rng)) for _ in range(restarts))
    return min(runs, key=lambda run: run[1])


def choose_k(X: Floats, ks: Iterable[int], seed: int = 0) -> int:
    """The one of `ks` whose clustering has the highest mean silhouette."""
    return max(ks, key=lambda k: silhouette(X, kmeans(X, k, seed)[0]))
