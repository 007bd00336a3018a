"""The ten further code exercises and the template: their cases, against scikit-learn."""

import numpy as np
import pytest
from sklearn import cluster, decomposition, metrics, preprocessing

from grader import code
from grader.code.author import Author
from grader.kinds import Answer
from grader.report import Verdict
from reference.kmeans import choose_k
from reference.lloyd import lloyd_from, random_rows
from reference.seeding import kpp_seeds

SLUGS = ["lloyd_step", "inertia", "inertia_trace", "kmeans", "choose_k", "standardize"]
SLUGS += ["adjusted_rand", "dbscan", "pca", "nearest_chunked", "attention"]


@pytest.fixture
def cases(built):
    return lambda slug: built(slug)[1].cases


@pytest.mark.parametrize("slug", SLUGS)
def test_hard_coding_the_visible_cases_scores_under_half(built, runtime, slug):
    exercise = built(slug)[1]
    with np.printoptions(threshold=10**6, floatmode="unique"):
        answers = repr({np.shape(case.inputs[0]): case.value for case in exercise.visible})
    source = (
        f"from numpy import array\ndef {exercise.function}(first, *rest):\n"
        f"    return {answers}[first.shape]"
    )
    report = code.grade(exercise, Answer(source), runtime)
    assert all(case.verdict is Verdict.PASSED for case in report.cases if not case.hidden)
    assert report.score < 0.5


def best_of_many(X, k, seed):
    fitted = cluster.KMeans(k, n_init=20, random_state=seed).fit(X)
    return fitted.labels_, fitted.inertia_


def highest_silhouette(X, ks, seed):
    return max(ks, key=lambda k: metrics.silhouette_score(X, best_of_many(X, k, seed)[0]))


def within_clusters(X, labels):
    return sum(cluster.KMeans(1).fit(X[labels == label]).inertia_ for label in set(labels))


SCIKIT_LEARN = {
    "inertia": within_clusters,
    "kmeans": best_of_many,
    "choose_k": highest_silhouette,
    "standardize": lambda X: preprocessing.StandardScaler().fit_transform(X),
    "adjusted_rand": metrics.adjusted_rand_score,
    "dbscan": lambda X, eps, least: cluster.DBSCAN(eps, min_samples=least).fit_predict(X),
    "pca": lambda X, m: decomposition.PCA(m, svd_solver="full").fit_transform(X),
    "nearest_chunked": metrics.pairwise_distances_argmin,
}


@pytest.mark.parametrize("slug", SCIKIT_LEARN)
def test_scikit_learn_passes_every_case(built, sandbox, slug):
    exercise = built(slug)[1]
    with Author(exercise, sandbox) as author:
        for case in exercise.cases:
            assert not author.objection(case, SCIKIT_LEARN[slug](*case.inputs)), case.name


def test_a_step_is_scikit_learns_while_no_cluster_is_empty(cases):
    full = [case for case in cases("lloyd_step") if len(set(case.value[0])) == len(case.value[1])]
    assert len(full) >= 10
    for case in full:
        X, C = case.inputs
        moved = cluster.KMeans(len(C), init=C, max_iter=1).fit(X).cluster_centers_
        np.testing.assert_allclose(case.value[1], moved, atol=1e-9 * np.abs(X).max())


def test_a_trace_ends_at_scikit_learns_inertia_while_no_cluster_empties(cases):
    for case in cases("inertia_trace"):
        if "empt" not in case.name:
            X, k, seed = case.inputs
            start = random_rows(X, k, np.random.default_rng(seed))
            final = cluster.KMeans(k, init=start, tol=0).fit(X).inertia_
            assert case.value[-1] == pytest.approx(final), case.name


def test_one_start_misses_as_rarely_as_the_kmeans_statement_says(cases):
    rng = np.random.default_rng(0)
    for case in cases("kmeans"):
        X, k, _ = case.inputs
        runs = np.array([lloyd_from(X, kpp_seeds(X, k, rng))[1] for _ in range(100)])
        assert case.value[1] <= 1.001 * runs.min(), case.name
        assert (runs > 1.01 * case.value[1]).mean() <= 1 / 4, case.name


def test_the_chosen_k_does_not_depend_on_the_seed(cases):
    for case in cases("choose_k"):
        X, ks, _ = case.inputs
        assert {choose_k(X, ks, seed) for seed in range(20, 24)} == {case.value}, case.name
