"""The reference against scikit-learn and SciPy, and on the edges where its own contract rules."""

import tracemalloc
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn import metrics
from sklearn.cluster import DBSCAN, KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from reference import datasets
from reference.adjusted_rand import adjusted_rand
from reference.dbscan import dbscan
from reference.distances import sqdist
from reference.kmeans import kmeans
from reference.lloyd import inertia, inertia_trace, lloyd, lloyd_step, random_rows
from reference.nearest import nearest_chunked
from reference.pca import pca
from reference.seeding import kpp_seeds, kpp_weights
from reference.silhouette import silhouette, silhouette_samples
from reference.standardize import standardize

WINE, CULTIVARS = datasets.wine()


def test_sqdist_agrees_with_scipy():
    np.testing.assert_allclose(sqdist(WINE, WINE[:5]), cdist(WINE, WINE[:5], "sqeuclidean"))


@pytest.mark.parametrize("seed", range(5))
def test_lloyd_agrees_with_scikit_learn_from_the_same_start(seed):
    start = random_rows(WINE, 3, np.random.default_rng(seed))
    theirs = KMeans(3, init=start, n_init=1, tol=0).fit(WINE)
    labels, value = lloyd(WINE, 3, seed)
    assert np.array_equal(labels, theirs.labels_)
    assert value == pytest.approx(theirs.inertia_) == inertia(WINE, labels)


def test_an_empty_cluster_keeps_its_centroid_and_the_input_is_untouched():
    C = np.array([[0.0], [99.0]])
    labels, moved = lloyd_step(np.array([[1.0], [3.0]]), C)
    assert (labels.tolist(), moved.tolist(), C.tolist()) == ([0, 0], [[2], [99]], [[0], [99]])


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_inertia_never_rises(seed, k):
    trace = inertia_trace(np.random.default_rng(seed).normal(size=(30, 2)), k, seed)
    assert all(later <= earlier + 1e-9 for earlier, later in pairwise(trace))


def test_kpp_draws_by_squared_distance():
    X = np.array([[0.0], [1.0], [3.0]])
    assert kpp_weights(X, X[:1]).tolist() == [0, 0.1, 0.9]
    rng = np.random.default_rng(0)
    draws = [kpp_seeds(X, 2, rng).ravel().tolist() for _ in range(3000)]
    assert draws.count([0, 3]) / 3000 == pytest.approx(0.9 / 3, abs=0.03)


def test_silhouette_agrees_with_scikit_learn_with_a_lone_point():
    labels = np.append(CULTIVARS[:-1] * 7 - 3, 50)
    theirs = metrics.silhouette_samples(WINE, labels)
    np.testing.assert_allclose(silhouette_samples(WINE, labels), theirs, atol=1e-9)


def test_silhouette_of_coincident_points_is_zero():
    assert silhouette(np.ones((4, 2)), np.array([0, 0, 1, 1])) == 0


@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 1, 2]])
def test_silhouette_refuses_too_few_or_too_many_clusters(labels):
    with pytest.raises(ValueError, match="clusters"):
        silhouette(np.eye(3), np.array(labels))


def test_standardize_agrees_with_scikit_learn_with_a_constant_column():
    X = np.column_stack([WINE, np.full(len(WINE), 0.1)])
    np.testing.assert_allclose(standardize(X), StandardScaler().fit_transform(X), atol=1e-12)


@given(st.lists(st.tuples(st.integers(-1, 3), st.integers(0, 3)), min_size=1, max_size=12))
def test_adjusted_rand_agrees_with_scikit_learn(pairs):
    a, b = np.array(pairs).T
    assert adjusted_rand(a, b) == pytest.approx(metrics.adjusted_rand_score(a, b))


@pytest.mark.parametrize(("eps", "min_samples"), [(0.05, 5), (0.1, 8), (0.2, 5), (0.01, 1)])
def test_dbscan_agrees_with_scikit_learn(eps, min_samples):
    X = datasets.two_moons().X
    theirs = DBSCAN(eps, min_samples=min_samples).fit_predict(X)
    assert np.array_equal(dbscan(X, eps, min_samples), theirs)


def test_pca_agrees_with_scikit_learn_up_to_sign():
    X = datasets.digits().X
    ours, theirs = pca(X, 3), PCA(3, svd_solver="full").fit_transform(X)
    np.testing.assert_allclose(ours * np.sign(ours[0] * theirs[0]), theirs, atol=1e-8)


def test_nearest_chunked_never_holds_the_whole_temporary():
    rng = np.random.default_rng(0)
    X, C = rng.normal(size=(5000, 50)), rng.normal(size=(100, 50))
    tracemalloc.start()
    labels = nearest_chunked(X, C)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert np.array_equal(labels, metrics.pairwise_distances_argmin(X, C))
    assert peak < len(X) * C.nbytes / 10


@pytest.mark.parametrize("make", [datasets.elongated, datasets.uneven_sizes, datasets.outliers])
def test_the_awkward_data_sets_defeat_kmeans(make):
    X, truth = make()
    assert adjusted_rand(truth, kmeans(X, 3)[0]) < 0.65
