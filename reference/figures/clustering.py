"""Clustering without labels: the four blobs, inertia, and why a centroid is a mean."""

import numpy as np

from reference.adjusted_rand import adjusted_rand
from reference.datasets import four_blobs, wine
from reference.figures.pictures import Values, clusters, lines, scatter
from reference.kmeans import kmeans
from reference.lloyd import inertia
from reference.standardize import standardize


def values() -> Values:
    return _blobs() | _mean() | _wine()


def _blobs() -> Values:
    X, _ = four_blobs()
    labels, best = kmeans(X, 4)
    strips = X[:, 1].argsort().argsort() * 4 // len(X)
    sliced = inertia(X, strips)
    return {
        "n": len(X),
        "best": best,
        "sliced": sliced,
        "ratio": sliced / best,
        "unlabelled": scatter(
            "What the algorithm is given", f"{len(X)} unlabelled points in four round blobs.", X
        ),
        "clustered": clusters(
            f"What k-means finds: inertia {best:,.0f}",
            "Each blob is one cluster, with a centroid at its middle.",
            X,
            labels,
        ),
        "strips": clusters(
            f"Four equal strips: inertia {sliced:,.0f}",
            "Horizontal strips cut across the blobs, mixing points that lie far apart.",
            X,
            strips,
        ),
    }


def _mean() -> Values:
    x = np.array([1, 2, 3, 10])
    centres = np.linspace(0, 8, 33)
    error = ((x - centres[:, np.newaxis]) ** 2).sum(axis=1)
    median = np.median(x)
    return {
        "sample": x,
        "mean": x.mean(),
        "median": median,
        "at_mean": error.min(),
        "at_median": ((x - median) ** 2).sum(),
        "bowl": lines(
            "Squared error for every choice of centre",
            f"A parabola whose lowest value, {error.min():g}, is at {centres[error.argmin()]:g}.",
            centres,
            {"Sum of squared distances": error},
            ("Centre c", "Sum of squared distances"),
        ),
    }


def _wine() -> Values:
    X, truth = wine()
    labels, _ = kmeans(standardize(X), 3)
    return {"wines": len(X), "measures": X.shape[1], "wine_ari": adjusted_rand(truth, labels)}
