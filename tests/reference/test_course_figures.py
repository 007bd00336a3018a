"""The figures that the course teaches, each reproduced from the reference."""

import numpy as np
import pytest
from sklearn.cluster import DBSCAN, KMeans

from reference import datasets
from reference.adjusted_rand import adjusted_rand
from reference.dbscan import dbscan
from reference.distances import sqdist
from reference.kmeans import choose_k, kmeans
from reference.lloyd import inertia, inertia_trace, lloyd, lloyd_from, random_rows, rounds
from reference.seeding import kpp_seeds
from reference.silhouette import silhouette
from reference.standardize import standardize

BLOBS = datasets.four_blobs().X


def scikit_kmeans(X, k):
    return KMeans(k, n_init=10, random_state=0).fit(X)


def clusters_in_each_round(seed):
    start = random_rows(BLOBS, 8, np.random.default_rng(seed))
    return [len(set(step.labels)) for step in rounds(BLOBS, start)]


def test_the_best_clustering_of_the_four_blobs():
    assert round(kmeans(BLOBS, 4)[1], 1) == 913.2
    assert choose_k(BLOBS, range(2, 9)) == 4


def test_the_stalled_run():
    assert [round(value, 1) for value in inertia_trace(BLOBS, 4, seed=1)] == [
        58960.2, 11803.0, 7715.4, 5133.4, 4933.2, 4931.8, 4931.4, 4931.2, 4931.1, 4931.1, 4931.0,
    ]  # fmt: skip


@pytest.mark.parametrize("seed", [62, 68, 151])
def test_a_cluster_ends_empty(seed):
    assert clusters_in_each_round(seed)[-1] == 7


def test_a_cluster_empties_and_refills():
    counts = clusters_in_each_round(82)
    assert (min(counts), counts[-1]) == (7, 8)


@pytest.mark.parametrize(
    ("start", "percent", "worst", "mean_rounds"),
    [(random_rows, 52, 13983.6, 6.86), (kpp_seeds, 92, 4936.7, 2.75)],
)
def test_two_hundred_seeds(start, percent, worst, mean_rounds):
    starts = [start(BLOBS, 4, np.random.default_rng(seed)) for seed in range(200)]
    ends = np.array([lloyd_from(BLOBS, C)[1] for C in starts])
    assert round((ends <= 1.01 * 913.2).sum() / 2) == percent
    assert round(ends.max(), 1) == worst
    lengths = [len(list(rounds(BLOBS, C))) for C in starts]
    assert np.mean(lengths) == pytest.approx(mean_rounds, abs=0.00501)


@pytest.mark.parametrize(
    ("k", "best", "score", "scikit"),
    [
        (2, 18162.5, 0.594, 18162.5),
        (3, 5018.2, 0.773, 5018.2),
        (4, 913.2, 0.830, 913.2),
        (5, 826.0, 0.696, 826.1),
        (6, 741.7, 0.583, 745.7),
        (7, 662.6, 0.443, 663.4),
        (8, 611.7, 0.452, 590.0),
    ],
)
def test_the_elbow_and_silhouette_table(k, best, score, scikit):
    labels, lowest = min((lloyd(BLOBS, k, seed) for seed in range(10)), key=lambda run: run[1])
    assert round(lowest, 1) == best
    assert round(silhouette(BLOBS, labels), 3) == score
    assert round(scikit_kmeans(BLOBS, k).inertia_, 1) == scikit


def test_two_moons():
    X, truth = datasets.two_moons()
    labels = scikit_kmeans(X, 2).labels_
    assert round(adjusted_rand(truth, labels), 3) == 0.245
    assert round(silhouette(X, labels), 3) == 0.487
    assert round(silhouette(X, truth), 3) == 0.328
    assert adjusted_rand(truth, dbscan(X, eps=0.2)) == 1.0
    assert adjusted_rand(truth, DBSCAN(eps=0.2).fit_predict(X)) == 1.0


def test_unscaled_features():
    X, truth = datasets.unscaled()
    assert round(adjusted_rand(truth, scikit_kmeans(X, 2).labels_), 3) == -0.002
    assert round(adjusted_rand(truth, scikit_kmeans(standardize(X), 2).labels_), 2) == 0.97


def test_six_points_by_hand():
    X = datasets.six_points().X
    first, second, third = rounds(X, datasets.six_points_start())
    assert first.after.tolist() == [[1, 1.5], [6.75, 6.5]]
    np.testing.assert_allclose(second.after, [[4 / 3, 4 / 3], [25 / 3, 25 / 3]])
    assert np.array_equal(third.after, second.after)
    assert inertia(X, third.labels) == pytest.approx(8 / 3)
    np.testing.assert_allclose(sqdist(X, third.after).min(axis=1), [2 / 9, 5 / 9, 5 / 9] * 2)


def test_the_size_of_the_broadcast_temporary():
    assert (BLOBS[:, np.newaxis] - BLOBS[:4]).nbytes == 38_400
    assert np.broadcast_to(0.0, (1_000_000, 100, 50)).nbytes == 40 * 10**9


@pytest.mark.parametrize(("init", "runs"), [("random", 10), ("k-means++", 1)])
def test_how_often_scikit_learn_restarts(init, runs, capsys):
    KMeans(4, init=init, n_init="auto", verbose=1, random_state=0).fit(BLOBS)
    assert capsys.readouterr().out.count("Initialization complete") == runs
