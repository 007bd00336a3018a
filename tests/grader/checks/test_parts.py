import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.checks.parts import Check, Part, compare, conformed

PLAIN = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=3)
    | st.just(10**400)
    | st.complex_numbers()
    | arrays(float, array_shapes(min_dims=0, min_side=0, max_side=3)),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=6,
)
EXPECTED = [
    *([1.0, 2.0], 3.0, "a", [[1], [2, 3]], {"a": 1}, {1}, True, None),
    *(1j, [1j, 2], 5000, 10**30, 10**400, [10**30, 0.5]),
]
LABELS = st.lists(st.integers(0, 3), min_size=2, max_size=12)
FIRST = "1 of 2 entries differs; at [0]"


def check(returned, expected, **options):
    return compare([Part(**options)], returned, expected)


@pytest.mark.filterwarnings("error")
@given(PLAIN, st.sampled_from(Check))
def test_no_returned_value_makes_a_check_raise(returned, kind):
    for expected in EXPECTED:
        problem = check(returned, expected, check=kind, never_rises=True)
        assert problem is None or problem.endswith(".")
        conformed([Part()], returned, expected)


def test_look_alikes_count_as_arrays_and_numbers():
    assert check([(1, 2.0), np.array([3, 4])], np.array([[1.0, 2], [3, 4]])) is None
    assert check(np.float32(0.5), 0.5) is None
    assert check(np.array([1 + 0j]), [1.0]) is None


@pytest.mark.parametrize(
    ("returned", "expected", "message"),
    [
        ([1, 2], [[1, 2]], "Expected an array of shape (1, 2), but got an array of shape (2,)."),
        (["1", "2"], [1, 2], "Expected an array of shape (2,), but got a list of 2 items."),
        ([1, np.nan], [1, 2], "Got NaN where a number was expected."),
        ([1, 3], [1, 2], "1 of 2 entries differs; at [1], expected 2, but got 3."),
        (10**7 + 1, 10**7, "Expected 10000000, but got 10000001."),
        (np.array(10**7 + 1.0), 10**7, "Expected 10000000, but got 10000001.0."),
        ([10**7 + 1, 0.5], (10**7, 0.5), f"{FIRST}, expected 10000000, but got 10000001."),
        ([2**62, 1], np.array([2**62 + 1, 1]), f"{FIRST}, expected {2**62 + 1}, but got {2**62}."),
        (10**30 + 1, 10**30, f"Expected {10**30}, but got {10**30 + 1}."),
        (10**400, 1.0, "Expected a single number, but got an integer of 401 digits."),
        ([1, 2], np.array([1 + 1j, 2]), f"{FIRST}, expected 1+1j, but got 1+0j."),
        ([1j], [1.0], "Got a complex number where a real one was expected."),
        (False, True, "Expected `True`, but got `False`."),
        ({"a": 1.5}, {"a": 1}, "At `['a']`, expected 1, but got 1.5."),
        ({"a": ["x", "Y"]}, {"a": ["x", "y"]}, "At `['a'][1]`, expected `'y'`, but got `'Y'`."),
        ({"A": 1}, {"a": 1}, "The key `'a'` is missing."),
        ({1, 2}, {1}, "The item 2 is not expected."),
        ([1], {1}, "Expected a set, but got a list of 1 item."),
    ],
)
def test_the_message_names_the_difference(returned, expected, message):
    assert check(returned, expected) == message


def test_complex_numbers_have_the_tolerance():
    for x in ([1.0, 2, 4, 3, 7], [1.0, 2, 2]):
        n = np.arange(len(x))
        by_definition = np.exp(-2j * np.pi * np.outer(n, n) / len(x)) @ x
        assert check(by_definition, np.fft.fft(x)) is None
        assert check(-by_definition, np.fft.fft(x), check=Check.UP_TO_SIGN) is None
        assert check(by_definition + 1e-3j, np.fft.fft(x))


def test_a_large_integer_can_come_in_any_type_that_holds_it():
    assert check([np.array(1500.0000000002), 3.0], np.array([1500, 3])) is None
    assert check(np.array([2**63 + 1], np.uint64), [2**63 + 1]) is None
    assert check(10**30 + 1, 1e30) is None
    assert conformed([Part()], 2**62 + 1, 2**62) == 2**62 + 1
    assert conformed([Part()], [10**30 + 1], [10**30]).tolist() == [10**30 + 1]


def test_an_author_can_allow_large_integers_some_leeway():
    assert check([5001], [5000], atol=1) is None
    assert check(5040.0, 5000, rtol=0.01) is None


def test_a_check_of_shape_takes_any_text():
    assert check(["b", {"k": "d"}], ["a", {"k": "c"}], check=Check.SHAPE) is None
    assert check(1, "a", check=Check.SHAPE) == "Expected text, but got a single number."
    assert check(["a"], ["a", "b"], check=Check.SHAPE)


def test_text_among_numbers_costs_no_memory():
    assert check(["a" * 100_000] + [1] * 200_000, [1.0])


def test_expected_nan_and_infinity_must_be_matched():
    expected = [np.nan, np.inf, 1]
    assert check(expected, expected, relative_to="largest") is None
    assert check([0, np.inf, 1], expected)
    assert check([np.nan, np.inf, 2], expected, relative_to="largest")


def test_tolerance_can_follow_the_largest_entry():
    assert check([1e-4, 1000], [0, 1000])
    assert check([1e-4, 1000], [0, 1000], relative_to="largest") is None


@given(LABELS, st.permutations([-5.0, 1.0, 2.0, 70.0]))
def test_renaming_keeps_a_partition(labels, names):
    assert check([names[label] for label in labels], labels, check=Check.PARTITION) is None


@given(LABELS, st.data())
def test_partitions_are_equal_when_the_same_pairs_are_together(ours, data):
    theirs = data.draw(st.lists(st.integers(0, 3), min_size=len(ours), max_size=len(ours)))
    same = (np.equal.outer(ours, ours) == np.equal.outer(theirs, theirs)).all()
    assert (check(theirs, ours, check=Check.PARTITION) is None) == same


def test_a_fixed_label_cannot_be_renamed_and_labels_are_whole():
    assert check([5, 5, -1], [0, 0, -1], check=Check.PARTITION, fixed_label=-1) is None
    assert check([-1, -1, 5], [0, 0, -1], check=Check.PARTITION, fixed_label=-1)
    assert check([0.5, 0.5, 1], [0, 0, 1], check=Check.PARTITION)


def test_only_whole_columns_may_change_sign():
    expected = np.array([[1.0, 2], [3, -4]])
    assert check(expected * [-1, 1], expected, check=Check.UP_TO_SIGN) is None
    assert check(expected * [[-1], [1]], expected, check=Check.UP_TO_SIGN)


def test_a_cost_may_be_lower_but_only_a_little_higher():
    verdicts = [check(cost, 100.0, check=Check.AT_MOST, rtol=0.01) for cost in (3, 100.9, 101.1)]
    assert [verdict is None for verdict in verdicts] == [True, True, False]


def test_a_rise_is_named_before_anything_else():
    assert "from 2 at [1] to 3 at [2]" in check([5, 2, 3], [5, 2], never_rises=True)


def test_each_part_has_its_own_check():
    parts = [Part("labels", Check.PARTITION), Part("cost")]
    expected = (np.array([0, 1]), 2.5)
    assert compare(parts, [[7, 3], 2.5], expected) is None
    assert compare(parts, ([7, 3], 3), expected) == "In `cost`, expected 2.5, but got 3."
    assert "`(labels, cost)`" in compare(parts, 2.5, expected)
    labels, cost = conformed(parts, [[7.0, 3.0], np.array(2)], expected)
    assert (labels.dtype.kind, type(cost)) == ("i", float)
