"""The ten further code exercises and the template, against solutions that learners might write.

`further/SLUG.toml` holds those solutions. A wrong one names its diagnosis, or none if it has only
a failing input to show. They and their labels were written by a model.
"""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from sklearn import cluster, decomposition, metrics, preprocessing

from grader import code
from grader.code.author import Author
from grader.kinds import Answer
from grader.pictures import HeatMap, Lines, Scatter
from grader.report import Verdict
from reference.kmeans import choose_k
from reference.lloyd import lloyd_from, random_rows
from reference.seeding import kpp_seeds

SOLUTIONS = {
    file.stem: tomllib.loads(file.read_text("utf-8"))
    for file in sorted(Path(__file__).with_name("further").glob("*.toml"))
}


def each(kind):
    return [(slug, name) for slug, solutions in SOLUTIONS.items() for name in solutions[kind]]


@pytest.fixture
def grade(built, runtime):
    return lambda slug, source: code.grade(built(slug)[1], Answer(source), runtime)


@pytest.fixture
def cases(built):
    return lambda slug: built(slug)[1].cases


@pytest.mark.parametrize(("slug", "name"), each("right"))
def test_a_right_solution_passes(grade, slug, name):
    report = grade(slug, SOLUTIONS[slug]["right"][name]["source"])
    assert report.verdict is Verdict.PASSED, report.message


@pytest.mark.parametrize(("slug", "name"), each("wrong"))
def test_a_wrong_solution_is_told_why_and_shown_an_input(grade, slug, name):
    solution = SOLUTIONS[slug]["wrong"][name]
    report = grade(slug, solution["source"])
    assert report.verdict is not Verdict.PASSED
    assert (report.mistake or "") == solution["diagnosis"]
    visible = {case.verdict for case in report.cases if not case.hidden}
    assert visible != {Verdict.PASSED} or report.counterexample


@pytest.mark.parametrize("slug", SOLUTIONS)
def test_hard_coding_the_visible_cases_scores_under_half(built, grade, slug):
    exercise = built(slug)[1]
    with np.printoptions(threshold=10**6, floatmode="unique"):
        answers = repr({np.shape(case.inputs[0]): case.value for case in exercise.visible})
    source = (
        f"from numpy import array\ndef {exercise.function}(first, *rest):\n"
        f"    return {answers}[first.shape]"
    )
    report = grade(slug, source)
    assert all(case.verdict is Verdict.PASSED for case in report.cases if not case.hidden)
    assert report.score < 0.5


@pytest.mark.parametrize(
    ("slug", "name", "picture"),
    [
        ("lloyd_step", "divides_by_n", HeatMap),
        ("inertia_trace", "after_the_update", Lines),
        ("kmeans", "generator_inside_loop", Scatter),
        ("dbscan", "self_left_out", Scatter),
        ("pca", "svd_of_raw_data", HeatMap),
    ],
)
def test_feedback_draws_what_went_wrong(grade, slug, name, picture):
    report = grade(slug, SOLUTIONS[slug]["wrong"][name]["source"])
    assert picture in {type(drawn) for case in report.cases for drawn in case.pictures}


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
