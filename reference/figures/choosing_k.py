"""Choosing k: the elbow, the silhouette, and data on which the silhouette misleads."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Labels
from reference.datasets import four_blobs
from reference.distances import sqdist
from reference.figures.pictures import Values, bars, lines, listed, scatter
from reference.kmeans import kmeans
from reference.lloyd import lloyd
from reference.silhouette import silhouette, silhouette_of_distances

KS = range(2, 9)


class Fit(NamedTuple):
    labels: Labels
    inertia: float
    scores: Floats


def values() -> Values:
    return _blobs() | _pairs() | _noise()


def _fits(X: Floats, ks: Iterable[int]) -> dict[int, Fit]:
    """For each k, the best `lloyd` of seeds 0 to 9."""
    distances = np.sqrt(sqdist(X, X))
    best = {k: min((lloyd(X, k, seed) for seed in range(10)), key=lambda run: run[1]) for k in ks}
    return {k: Fit(*run, silhouette_of_distances(distances, run[0])) for k, run in best.items()}


def _peak(fits: dict[int, Fit]) -> int:
    return max(fits, key=lambda k: fits[k].scores.mean())


def _blobs() -> Values:
    fits = _fits(four_blobs().X, KS)
    inertias = [fit.inertia for fit in fits.values()]
    return {
        "table": [
            ["k", "Inertia", "Mean silhouette"],
            *([k, f"{fit.inertia:,.1f}", f"{fit.scores.mean():.3f}"] for k, fit in fits.items()),
        ],
        "elbow": lines(
            "Inertia against k",
            f"Inertia for k = {KS[0]} to {KS[-1]}: {listed(inertias, '.0f')}.",
            KS,
            {"Inertia": inertias},
            ("k", "Inertia"),
        ),
        "fourth_gain": 1 - fits[4].inertia / fits[3].inertia,
        "fifth_gain": 1 - fits[5].inertia / fits[4].inertia,
        "peak": _peak(fits),
        "peak_score": fits[_peak(fits)].scores.mean(),
        "silhouettes": _silhouettes(fits),
        "profile_4": _profile(fits[4]),
        "profile_5": _profile(fits[5]),
    }


def _silhouettes(fits: dict[int, Fit]) -> Values:
    scores = [fit.scores.mean() for fit in fits.values()]
    return bars(
        "Mean silhouette against k",
        f"Mean silhouette for k = {min(fits)} to {max(fits)}: {listed(scores, '.2f')}.",
        [str(k) for k in fits],
        {"Mean silhouette": scores},
        ("k", "Mean silhouette"),
    )


def _profile(fit: Fit) -> Values:
    """A thin bar for each point, cluster by cluster and best first."""
    order = np.lexsort((-fit.scores, fit.labels))
    labels, scores = fit.labels[order], fit.scores[order].round(3)
    clusters = {f"Cluster {j}": labels == j for j in np.unique(labels)}
    return bars(
        f"Every point's silhouette, k = {len(clusters)}",
        " ".join(
            f"{name} has {own.sum()} points, scoring from {scores[own].max():.2f} "
            f"down to {scores[own].min():.2f} with a mean of {scores[own].mean():.2f}."
            for name, own in clusters.items()
        ),
        [""] * len(scores),
        {name: scores * own for name, own in clusters.items()},
        ("Points, by cluster and best first", "Silhouette"),
    )


def _pairs() -> Values:
    centres = np.array([[0, 0], [0, 4], [16, 0], [16, 4]])
    X = np.random.default_rng(0).normal(np.repeat(centres, 60, axis=0), 0.55)
    fits = _fits(X, range(2, 7))
    return {
        "pairs_plot": scatter(
            "Two pairs of blobs",
            "Four separate blobs: a close pair on the left, and another far to the right.",
            X,
        ),
        "pairs_silhouettes": _silhouettes(fits),
        "pairs_peak": _peak(fits),
        "pairs_peak_score": fits[_peak(fits)].scores.mean(),
        "pairs_four_score": fits[4].scores.mean(),
    }


def _noise() -> Values:
    X = np.random.default_rng(0).uniform(size=(300, 2))
    return {"noise_score": silhouette(X, kmeans(X, 4)[0])}
