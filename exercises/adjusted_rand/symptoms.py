import numpy as np

from reference.adjusted_rand import pairs_together


def _counts(a, b):
    pairs = len(a) * (len(a) - 1) / 2
    return np.array([pairs_together(a, b), pairs_together(a), pairs_together(b), pairs])


def _index(T, A, B, N):
    return (T - A * B / N) / ((A + B) / 2 - A * B / N)


def _among(returned, a, b, variations):
    """Whether the result is one of these functions of the counts. None if it may have divided by 0,
    where solutions have a rule of their own."""
    T, A, B, N = _counts(a, b)
    if T == A == B or returned is None or not np.isfinite(returned):
        return None
    values = variations(T, A, B, N)
    if np.isclose(returned, values).any():
        return True
    return None if returned in (0, 1) and not np.isfinite(values).all() else False


def single_point(returned, expected, a, b):
    """Your function goes wrong only for a single point. There are no pairs then, and the index is
    1."""
    return len(a) == 1


def zero_over_zero(returned, expected, a, b):
    """Your function goes wrong only where the formula divides by zero: one cluster in both
    labellings, every point alone in both, or a single point. The index is 1 in each."""
    _, A, B, N = _counts(a, b)
    return A == B and A in (0, N)


def same_grouping(returned, expected, a, b):
    """Your function goes wrong only when both labellings group the points alike. The index is then
    1."""
    T, A, B, _ = _counts(a, b)
    return T == A == B


def one_side_trivial(returned, expected, a, b):
    """Your function goes wrong only when a labelling is one cluster, or has every point alone. The
    formula still works then, unless both labellings are the same."""
    _, A, B, N = _counts(a, b)
    return bool({A, B} & {0, N})


def one_within_the_other(returned, expected, a, b):
    """Your function goes wrong only when one labelling just joins clusters of the other. That is
    not the same grouping, and the formula applies as usual."""
    T, A, B, _ = _counts(a, b)
    return T in (A, B)


def equal_counts(returned, expected, a, b):
    """You return 1 whenever A equals B. Clusters of the same sizes can have different members."""
    _, A, B, _ = _counts(a, b)
    return returned == 1 and A == B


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
    return _among(returned, a, b, lambda T, A, B, N: [_index(T, A, B, t) for t in totals])


def both_orders(returned, expected, a, b):
    """You count each pair twice, once in each order, in A, B and T but not in N."""
    return _among(returned, a, b, lambda T, A, B, N: [_index(2 * T, 2 * A, 2 * B, N)])


def wrong_in_both(returned, expected, a, b):
    """Your A, B and N are right, but your T is not. A pair counts when its two points share a
    cluster in `a`, and also share one in `b`."""

    def variations(T, A, B, N):
        ranks = [np.unique(each, return_inverse=True)[1] for each in (a, b)]
        diagonal = a[ranks[0] == ranks[1]]
        merged = [pairs_together(each) for each in (a + b, a * b, a - b, diagonal)]
        others = [A + B - T, N - A - B + T, N - A - B + 2 * T, A, B, min(A, B), 0, 2 * T]
        return [_index(t, A, B, N) for t in [*merged, *others, 2 * T + len(a), (a == b).sum()]]

    return _among(returned, a, b, variations)


def wrong_in_each(returned, expected, a, b):
    """Your T and N are right, but A or B is not. Each counts all the pairs that share a cluster in
    its own labelling, whatever the other says, so one pair can count in A, B and T."""

    def variations(T, A, B, N):
        sides = [(A - T, B), (A, B - T), (A - T, B - T), (A, A), (B, B), (N, B), (A, N), (N, N)]
        return [_index(T, *each, N) for each in sides]

    return _among(returned, a, b, variations)


def paired_with_itself(returned, expected, a, b):
    """You count each point as a pair with itself. A pair is two different points, counted once."""
    n = len(a)

    def variations(T, A, B, N):
        counts = [np.array([T, A, B]) * times + n for times in (1, 2)]
        return [_index(*each, total) for each in counts for total in (N, N + n, 2 * N + n)]

    return _among(returned, a, b, variations)


def wrong_formula(returned, expected, a, b):
    """Your counts are right, but the formula is not. Check its signs and brackets: the half applies
    to A + B and to nothing else, and all of the top is divided by all of the bottom."""

    def variations(T, A, B, N):
        E, mean = A * B / N, (A + B) / 2
        bottoms = (A / 2 + B - E, A + B / 2 - E, (A + B - E) / 2, mean + E, 1 / (2 * (A + B)) - E)
        loose = [T - E / (mean - E), (T - E) / mean - E, T - E / mean - E]
        return [*loose, *((T - E) / bottom for bottom in bottoms)]

    return _among(returned, a, b, variations)


def wrong_chance(returned, expected, a, b):
    """Your counts are right, but your E is not. It is the product of A and B, divided by N."""

    def variations(T, A, B, N):
        chances = ((A + B) / N, A * B, A * B / N**2, A * A / N, B * B / N)
        return [(T - E) / ((A + B) / 2 - E) for E in chances]

    return _among(returned, a, b, variations)


def wrong_ceiling(returned, expected, a, b):
    """The top of your fraction is right, but the bottom is not. It starts from the plain mean of A
    and B, which need not be a whole number."""

    def variations(T, A, B, N):
        tops = (A, B, N, (A + B) // 2, (A * B) ** 0.5, A * B / 2)
        return [(T - A * B / N) / (top - A * B / N) for top in tops]

    return _among(returned, a, b, variations)


def cells_counted_once(returned, expected, a, b):
    """No cell of your table of counts gets above 1. `table[a, b] += 1` adds just once to each cell,
    however often it comes: use a loop, or `np.add.at`."""
    cells = np.unique([a, b], axis=1)

    def variations(T, A, B, N):
        counts = _counts(*cells)
        return [_index(*counts), _index(*counts[:3], N), _index(0, A, B, N)]

    return _among(returned, a, b, variations)


def too_many_in_both(returned, expected, a, b):
    """Your A, B and N are right, but your T is too large. If you merge a point's two labels into
    one key, can different labels give the same key? A tuple keeps them apart."""
    T, A, B, N = _counts(a, b)
    if T == A == B:
        return None
    implied = returned * ((A + B) / 2 - A * B / N) + A * B / N
    return round(implied) > T and abs(implied - round(implied)) < 1e-6


def equal_numbers_assumed(returned, expected, a, b):
    """Your function goes wrong only when the labellings use different sets of labels. Each has its
    own clusters, and its own number of them."""
    return set(a) != set(b)
