"""The course's data sets. Each function returns the points and the group that each came from.

scikit-learn takes most of a second to import, so only the real data sets come from it. The blobs
and moons are drawn here, and are exactly those of its `make_blobs` and `make_moons`.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Labels


class Dataset(NamedTuple):
    X: Floats
    truth: Labels


def six_points() -> Dataset:
    """Few enough to work by hand, from the centroids of `six_points_start`."""
    X = np.array([[1, 1], [1, 2], [2, 1], [8, 8], [8, 9], [9, 8]], dtype=float)
    return Dataset(X, np.repeat([0, 1], 3))


def six_points_start() -> Floats:
    return np.array([[1.0, 1.0], [2.0, 1.0]])


def four_blobs() -> Dataset:
    """Round, equal and well apart: what k-means assumes."""
    return _blobs(count=4, size=150, spread=0.9, seed=7)


def two_moons() -> Dataset:
    """Two interlocking arcs, which no straight border separates."""
    rng, angles = np.random.RandomState(0), np.linspace(0, np.pi, 250)
    upper = np.column_stack([np.cos(angles), np.sin(angles)])
    order = rng.permutation(500)
    X = np.vstack([upper, 1 - upper - [0, 0.5]])[order]
    return Dataset(X + rng.normal(0, 0.07, X.shape), np.repeat([0, 1], 250)[order])


def unscaled() -> Dataset:
    """The first feature tells the groups apart. The second is noise, in far larger units."""
    rng = np.random.default_rng(0)
    truth = np.repeat([0, 1], 200)
    return Dataset(np.column_stack([rng.normal(5 * truth, 1), rng.normal(0, 1000, 400)]), truth)


def elongated() -> Dataset:
    """Three parallel slanting streaks, each much longer than the gap between them."""
    X, truth = _gaussians([(0, -2.4), (0, 0), (0, 2.4)], [(3, 0.3)] * 3, [200] * 3)
    turn = np.array([[0.8, 0.6], [-0.6, 0.8]])
    return Dataset(X @ turn, truth)


def uneven_sizes() -> Dataset:
    """One large, wide group beside two small, tight ones."""
    centres = [(0, 0), (6.5, 1.5), (6.5, -1.5)]
    return _gaussians(centres, [(1.7, 1.7), (0.35, 0.35), (0.35, 0.35)], [500, 40, 40])


def outliers() -> Dataset:
    """Three groups, and five far points whose true label is -1."""
    X, truth = _gaussians([(0, 0), (5, 0), (2.5, 4.5)], [(0.7, 0.7)] * 3, [80] * 3)
    far = [(27, 14), (30, 9), (29, 18), (33, 13), (25, 19)]
    return Dataset(np.vstack([X, far]), np.append(truth, [-1] * len(far)))


def overlapping_blobs() -> Dataset:
    """Ten groups that run into each other, so that there are many local minima."""
    return _blobs(count=10, size=200, spread=1.1, seed=3)


def wine() -> Dataset:
    """13 measurements of 178 wines from three cultivars (UCI, as bundled with scikit-learn)."""
    # The server builds lessons from this, and would keep the 120 MB that an import takes.
    package = find_spec("sklearn")
    if not (package and package.origin):
        raise ModuleNotFoundError("The wines come with scikit-learn.", name="sklearn")
    file = Path(package.origin).parent / "datasets/data/wine_data.csv"
    table = np.loadtxt(file, delimiter=",", skiprows=1)
    return Dataset(table[:, :-1].copy(), table[:, -1].astype(int))


def digits() -> Dataset:
    """1,797 handwritten digits of 8 × 8 pixels (UCI, as bundled with scikit-learn)."""
    from sklearn.datasets import load_digits

    return Dataset(*load_digits(return_X_y=True))


def _blobs(count: int, size: int, spread: float, seed: int) -> Dataset:
    rng, truth = np.random.RandomState(seed), np.repeat(np.arange(count), size)
    X = rng.normal(rng.uniform(-10, 10, (count, 2))[truth], spread)
    order = rng.permutation(len(X))
    return Dataset(X[order], truth[order])


def _gaussians(
    centres: list[tuple[float, float]], spreads: list[tuple[float, float]], sizes: list[int]
) -> Dataset:
    truth = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(np.array(centres)[truth], np.array(spreads)[truth])
    return Dataset(X, truth)
