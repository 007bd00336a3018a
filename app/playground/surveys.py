"""Many runs on the same points: the spread over restarts, and the curves for choosing k."""

import time
from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct

from app.playground.scene import MAX_K, Scene, Start
from reference.arrays import Labels
from reference.distances import sqdist
from reference.silhouette import silhouette_of_distances

RESTARTS = 30
RESTARTS_PER_K = 5
SILHOUETTE_POINTS = 1000
BATCH_SECONDS = 0.02


class Batch[R](Struct, frozen=True):
    """A survey comes a few results at a time, so that no request is long and charts fill in."""

    results: list[R]
    total: int


class Restart(Struct, frozen=True):
    start: Start
    seed: int
    inertia: float


class Candidate(Struct, frozen=True):
    k: int
    seed: int
    inertia: float
    silhouette: float | None


def restarts(scene: Scene, skip: int) -> Batch[Restart]:
    def restart(plan: tuple[Start, int]) -> Restart:
        start, seed = plan
        return Restart(start, seed, settle(scene, start, scene.k, seed)[1])

    plans = [(start, seed) for seed in range(RESTARTS) for start in (Start.RANDOM, Start.KPP)]
    return _batch(restart, plans, skip)


def candidates(scene: Scene, skip: int) -> Batch[Candidate]:
    sample = scene.sample(SILHOUETTE_POINTS)
    X = np.asfortranarray(scene.X[sample])
    distances = np.sqrt(sqdist(X, X))

    def candidate(k: int) -> Candidate:
        seed, labels, inertia = best_run(scene, k)
        if not 2 <= len(np.unique(labels[sample])) < len(sample):
            return Candidate(k, seed, inertia, None)
        scores = silhouette_of_distances(distances, labels[sample])
        return Candidate(k, seed, inertia, float(scores.mean()))

    return _batch(candidate, range(1, min(MAX_K, scene.distinct) + 1), skip)


def settle(scene: Scene, start: Start, k: int, seed: int) -> tuple[Labels, float]:
    *_, last = scene.rounds(scene.draw(start, k, seed))
    return last.labels, scene.inertia(last.labels, last.after)


def best_run(scene: Scene, k: int) -> tuple[int, Labels, float]:
    """The seed, labels and inertia of the best of a few k-means++ runs."""
    runs = ((seed, *settle(scene, Start.KPP, k, seed)) for seed in range(RESTARTS_PER_K))
    return min(runs, key=lambda run: run[2])


def _batch[T, R](compute: Callable[[T], R], plans: Sequence[T], skip: int) -> Batch[R]:
    deadline = time.thread_time() + BATCH_SECONDS
    results = []
    for plan in plans[skip:]:
        results.append(compute(plan))
        if time.thread_time() > deadline:
            break
    return Batch(results, len(plans))
