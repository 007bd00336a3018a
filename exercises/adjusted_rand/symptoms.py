import numpy as np

from reference.adjusted_rand import pairs_together


def _counts(a, b):
    return pairs_together(a, b), pairs_together(a), pairs_together(b), len(a) * (len(a) - 1) / 2


def _among(returned, a, b, variations):
    """Whether the result has one of these chance terms and ceilings. None if it divided by 0."""
    T, A, B, N = _counts(a, b)
    if T == A == B or returned is None or not np.isfinite(returned):
        return None
    return any(np.isclose(returned * (top - E), T - E) for E, top in variations(A, B, N))


def single_point(returned, expected, a, b):
    """Your function goes wrong only for a single point. There are no pairs then, and the index is
    1."""
    return len(a) == 1


def zero_over_zero(returned, expected, a, b):
    """Your function goes wrong only where the formula divides by zero: one cluster in both
    labellings, every point alone in both, or a single point. The index is 1 in each."""
    _, A, B, N = _counts(a, b)
    return A == B and A in (0, N)


def one_side_trivial(returned, expected, a, b):
    """Your function goes wrong only when a labelling is one cluster, or has every point alone. The
    formula still works then, unless both labellings are the same."""
    _, A, B, N = _counts(a, b)
    return bool({A, B} & {0, N})


def negative_labels(returned, expected, a, b):
    """Your function goes wrong only when a label is negative. Here −1 is a cluster like any other,
    and a negative label cannot be used as an index."""
    return min(a.min(), b.min()) < 0


def labels_as_indices(returned, expected, a, b):
    """Your function is right only when the labels run from 0 to k − 1. They can be any integers."""
    return any(x.min() != 0 or x.max() >= len(np.unique(x)) for x in (a, b))


def wrong_total(returned, expected, a, b):
    """Your A, B and T are right, but your N is not. It counts each pair of different points
    once."""
    n = len(a)
    totals = (n, n * n, n * n / 2, n * (n - 1), n * (n + 1) / 2)
    return _among(returned, a, b, lambda A, B, N: [(A * B / t, (A + B) / 2) for t in totals])


def wrong_ceiling(returned, expected, a, b):
    """The top of your fraction is right, but the bottom is not. It starts from the plain mean of A
    and B, which need not be a whole number."""

    def variations(A, B, N):
        return [(A * B / N, top) for top in (A, B, N, (A + B) // 2, (A * B) ** 0.5)]

    return _among(returned, a, b, variations)


def equal_numbers_assumed(returned, expected, a, b):
    """Your function goes wrong only when the labellings use different sets of labels. Each has its
    own clusters, and its own number of them."""
    return set(a) != set(b)
