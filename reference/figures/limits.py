"""Where k-means breaks: shape, size, scale, outliers and many dimensions."""

import numpy as np

from reference import datasets
from reference.adjusted_rand import adjusted_rand
from reference.arrays import Floats
from reference.datasets import Dataset
from reference.dbscan import dbscan
from reference.distances import sqdist
from reference.figures.pictures import Values, bars, clusters, listed, means, scatter
from reference.kmeans import kmeans
from reference.lloyd import inertia
from reference.medoids import medoids_from
from reference.silhouette import silhouette
from reference.standardize import standardize

EPS = 0.2


def values() -> Values:
    return _moons() | _shapes() | _scale() | _outliers() | _dimensions() | _line_up()


def _fitted(title: str, alt: str, data: Dataset, seen: Floats | None = None) -> Values:
    """k-means with the true k, run on `seen` if that is not the data as drawn."""
    labels, _ = kmeans(data.X if seen is None else seen, int(data.truth.max()) + 1)
    title = f"{title}: ARI {adjusted_rand(data.truth, labels):.3f}".replace("-0", "−0")
    return clusters(title, alt, data.X, labels)


def _moons() -> Values:
    X, truth = moons = datasets.two_moons()
    labels, found = kmeans(X, 2)
    dense = dbscan(X, EPS)
    return {
        "moons_kmeans": _fitted("k-means", "A straight border cuts across both arcs.", moons),
        "moons_dbscan": scatter(
            f"DBSCAN: ARI {adjusted_rand(truth, dense):.3f}",
            "Each of the two interlocking arcs is one cluster.",
            X,
            groups=dense,
        ),
        "eps": EPS,
        "moons_inertia": found,
        "moons_true_inertia": inertia(X, truth),
        "moons_silhouette": silhouette(X, labels),
        "moons_true_silhouette": silhouette(X, truth),
    }


def _shapes() -> Values:
    return {
        "elongated": _fitted(
            "Three streaks",
            "Three long parallel streaks are cut crosswise, so each cluster has parts of several.",
            datasets.elongated(),
        ),
        "uneven": _fitted(
            "One large group, two small",
            "The large group is split in two, and the two small groups share a cluster.",
            datasets.uneven_sizes(),
        ),
    }


def _scale() -> Values:
    data = datasets.unscaled()
    X, truth = datasets.wine()
    return {
        "noise_spread": data.X[:, 1].std(),
        "gap": np.ptp(means(*data)[:, 0]),
        "unscaled": _fitted(
            "As measured", "The clusters split the noisy second feature into high and low.", data
        ),
        "scaled": _fitted(
            "Standardised first",
            "The clusters are the two true groups, which differ in the first feature.",
            data,
            standardize(data.X),
        ),
        "wine_raw": adjusted_rand(truth, kmeans(X, 3)[0]),
        "wine_scaled": adjusted_rand(truth, kmeans(standardize(X), 3)[0]),
    }


def _outliers() -> Values:
    X, truth = data = datasets.outliers()
    distances = np.sqrt(sqdist(X, X))
    medoids, _ = medoids_from(distances, np.arange(3))
    labels = distances[medoids].argmin(axis=0)
    return {
        "strays": (truth < 0).sum(),
        "outliers_kmeans": _fitted(
            "k-means", "The far points take a centroid, and two true groups must share one.", data
        ),
        "outliers_medoids": scatter(
            f"k-medoids: ARI {adjusted_rand(truth, labels):.3f}",
            "Each true group has its own centre, and the far points join the nearest.",
            X,
            groups=labels,
            centres=X[medoids],
        ),
    }


def _dimensions() -> Values:
    rng = np.random.default_rng(0)
    dimensions = [2, 10, 100, 1000]
    samples = (rng.uniform(size=(300, d)) for d in dimensions)
    distances = (np.sqrt(sqdist(X[1:], X[:1])) for X in samples)
    shares = [100 * row.min() / row.max() for row in distances]
    return {
        "dimensions": dimensions[-1],
        "nearest_share": shares[-1] / 100,
        "concentration": bars(
            "The nearest point is barely nearer",
            f"In {listed(dimensions, 'd')} dimensions, the nearest point's distance as a "
            f"percentage of the furthest's is {listed(shares, '.0f')}.",
            [f"{d:,}" for d in dimensions],
            {"Nearest ÷ furthest (%)": shares},
            ("Dimensions", "Nearest ÷ furthest distance (%)"),
        ),
    }


def _line_up() -> Values:
    """Four data sets with their true groups, and whether k-means finds those groups."""
    rng = np.random.default_rng(0)
    truth = np.repeat([0, 1], 100)
    side = truth[:, np.newaxis]
    noise = rng.normal(size=(len(truth), 2))
    angle = rng.uniform(0, 2 * np.pi, len(truth))
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    line_up = [
        ("Two round groups, with a wide gap between them.", noise + side * [7, 4]),
        (
            "A small ring inside a large one, with the same centre.",
            circle * (1 + 2 * side) + noise / 8,
        ),
        ("Two long parallel bars, much longer than the gap.", noise * [4, 0.25] + side * [0, 2.5]),
        (
            "Two long upright bars, further apart than they are long.",
            noise * [0.3, 1.5] + side * [12, 0],
        ),
    ]
    found: Values = {}
    for i, (alt, X) in enumerate(line_up, 1):
        ari = adjusted_rand(truth, kmeans(X, 2)[0])
        found[f"set_{i}"] = scatter(f"Data set {i}", alt, X, groups=truth)
        found |= {f"set_{i}_ari": round(ari, 2) + 0, f"set_{i}_fails": ari < 0.5}
    return found
