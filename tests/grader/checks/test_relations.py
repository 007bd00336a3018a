import numpy as np
import pytest

from grader.checks.conditions import separating, shape_formula
from grader.checks.relations import relation

RIGHT = [np.random.default_rng(0).uniform(1, 9, shape) for shape in [(2, 3), (4, 1), (3, 5)]]


@pytest.mark.parametrize(
    ("change", "name"),
    [
        (np.transpose, "transposed"),
        (np.sqrt, "square_root"),
        (np.square, "squared"),
        (lambda a: a[..., None], "reshaped"),
        (lambda a: a / 2, "constant_factor"),
        (lambda a: a + 1, "constant_offset"),
        (lambda a: a.round(2), "rounded"),
        (lambda a: a.astype(np.float32).astype(float), "imprecise"),
        (np.sin, None),
        (lambda a: a * len(a), None),
        (np.zeros_like, None),
    ],
)
def test_a_relation_is_named_only_if_it_always_holds(change, name):
    found = relation([(change(right), right) for right in RIGHT])
    assert (found and found.id) == name


def test_one_number_proves_no_relation():
    assert relation([(np.array(4.0), np.array(2.0))]) is None


def test_a_large_count_that_is_off_by_one_is_not_imprecise():
    right = np.array([8e6, 8e6 + 5, 8e6 + 9])
    assert relation([(right + 1, right)]).id == "constant_offset"


def test_a_difference_too_small_to_see_proves_no_relation():
    right = np.array([1e12, 2e12, 3e12])
    assert relation([(right + 1, right)]) is None


def test_a_condition_must_separate_exactly():
    failing = [{"n": n, "k": n + 1} for n in (1, 3, 5)]
    passing = [{"n": n, "k": k} for n, k in [(1, 1), (5, 2), (9, 4)]]
    assert separating(failing, passing) == "n < k"
    assert separating(failing, [*passing, {"n": 3, "k": 7}]) is None


def test_shapes_are_written_with_the_inputs_sizes():
    sizes = [{"n": 2, "d": 2}, {"n": 3, "d": 1}]
    assert shape_formula([np.ones((2, 2)), np.ones((1, 3))], sizes) == "(d, n)"
    assert shape_formula([np.ones(2), np.ones(4)], sizes) is None
