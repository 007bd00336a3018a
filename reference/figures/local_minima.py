"""Local minima: a stalled run, the two ways to start, and why restarts are still needed."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats
from reference.datasets import four_blobs, overlapping_blobs
from reference.figures.pictures import Values, bars, clusters, lines, listed, scatter
from reference.kmeans import kmeans
from reference.lloyd import cost, inertia_trace, lloyd, random_rows, rounds
from reference.seeding import kpp_seeds, kpp_weights

SEEDS = 200
STALLED_SEED = 1
NEAR = 1.01


class Runs(NamedTuple):
    inertias: Floats
    rounds: Floats

    def share_near(self, best: float) -> float:
        return float((self.inertias <= NEAR * best).mean())


def values() -> Values:
    X, _ = four_blobs()
    return _stalled(X) | _comparison(X) | _weights() | _overlapping()


def _runs(
    X: Floats, k: int, start: Callable[[Floats, int, np.random.Generator], Floats], seeds: int
) -> Runs:
    runs = (list(rounds(X, start(X, k, np.random.default_rng(seed)))) for seed in range(seeds))
    return Runs(*np.array([(cost(X, run[-1].labels, run[-1].after), len(run)) for run in runs]).T)


def _stalled(X: Floats) -> Values:
    labels, stalled = lloyd(X, 4, STALLED_SEED)
    best_labels, best = kmeans(X, 4)
    trace = inertia_trace(X, 4, STALLED_SEED)
    return {
        "best": best,
        "stalled": stalled,
        "stalled_rounds": len(trace),
        "times_worse": stalled / best,
        "stalled_plot": clusters(
            f"A run that has converged: inertia {stalled:,.0f}",
            "Four blobs and four centroids. Two centroids share one blob, one has a blob to "
            "itself, and one sits in the gap between the other two blobs.",
            X,
            labels,
        ),
        "best_plot": clusters(
            f"The best run: inertia {best:,.0f}",
            "Each of the four blobs has one centroid.",
            X,
            best_labels,
        ),
        "trace": lines(
            "Inertia after each assignment",
            f"Inertia by round: {listed(trace, '.1f')}. The best known is {best:.1f}.",
            np.arange(1, len(trace) + 1),
            {"This run": trace, "Best known": np.full(len(trace), best)},
            ("Round", "Inertia"),
        ),
    }


def _comparison(X: Floats) -> Values:
    starts = {
        "Random rows": _runs(X, 4, random_rows, SEEDS),
        "k-means++": _runs(X, 4, kpp_seeds, SEEDS),
    }
    best = min(runs.inertias.min() for runs in starts.values())
    rows = [
        [
            name,
            f"{runs.share_near(best):.0%}",
            f"{runs.inertias.max():,.1f}",
            f"{runs.rounds.mean():.2f}",
        ]
        for name, runs in starts.items()
    ]
    edges = best * np.array([1, NEAR, 10, np.inf])
    counts = {name: np.histogram(runs.inertias, edges)[0] for name, runs in starts.items()}
    miss = 1 - starts["Random rows"].share_near(best)
    return {
        "seeds": SEEDS,
        "comparison": [["Start", "Within 1% of the best", "Worst inertia", "Mean rounds"], *rows],
        "outcomes": bars(
            f"Where {SEEDS} runs end",
            "Runs within 1% of the best, up to ten times it, and worse. "
            + " ".join(f"{name}: {listed(count, 'd')}." for name, count in counts.items()),
            ["Within 1% of the best", "Up to 10 times", "Worse"],
            counts,
            ("Final inertia", "Runs"),
        ),
        "miss": miss,
        "miss_ten": miss**10,
    }


def _weights() -> Values:
    X = np.array([[0.0], [1.0], [2.0], [5.0]])
    return {
        "weights": [
            ["Point", *(f"{x:g}" for x in X[:, 0])],
            ["Squared distance", *(f"{x**2:g}" for x in X[:, 0])],
            ["Chance of being next", *(f"{p:.1%}" for p in kpp_weights(X, X[:1]))],
        ]
    }


def _overlapping() -> Values:
    X, truth = overlapping_blobs()
    X = X[::4]  # As hard to cluster as the whole, in a quarter of the time.
    k, seeds = len(np.unique(truth)), 100
    runs = _runs(X, k, kpp_seeds, seeds)
    best = runs.inertias.min()
    hit = runs.share_near(best)
    excess = 100 * (np.sort(runs.inertias) / best - 1)
    return {
        "overlap_k": k,
        "overlap_seeds": seeds,
        "overlap_hit": hit,
        "overlap_ten": 1 - (1 - hit) ** 10,
        "overlap_needed": math.ceil(math.log(0.01) / math.log(1 - hit)),
        "overlap_plot": scatter(
            f"{k} overlapping blobs", "Several of the blobs run into each other.", X
        ),
        "overlap_spread": lines(
            f"{seeds} k-means++ runs, best to worst",
            f"The median run ends {np.median(excess):.0f}% above the best, "
            f"and the worst {excess[-1]:.0f}% above it.",
            np.arange(1, seeds + 1),
            {"Above the best (%)": excess},
            ("Run", "Inertia above the best (%)"),
        ),
    }
