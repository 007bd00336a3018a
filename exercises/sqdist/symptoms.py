from itertools import product

import numpy as np


def _is(returned, formula):
    """Whether the result is the formula, perhaps clipped at 0. A constant result proves nothing."""
    if returned is None or (returned.size > 1 and np.ptp(returned) == 0):
        return None
    if not np.isfinite(returned).all():
        return False
    close = 1e-7 * np.abs(returned).max()
    return returned.shape == formula.shape and any(
        np.allclose(returned, each, rtol=0, atol=close)
        for each in (formula, np.abs(formula), np.maximum(formula, 0))
    )


def _squares(X, C):
    return (X[:, None] - C) ** 2


def small_values_lost(returned, expected, X, C):
    """Only the smallest distances come out wrong. Do not round, clip or threshold them: data in
    small units has real distances far below 1e-6."""
    wrong = ~np.isclose(returned, expected, rtol=1e-7, atol=1e-12)
    return (expected[wrong] < 1e-3).all() and (abs(returned[wrong]) < 1e-3).all()


def centroid_norms_dropped(returned, expected, X, C):
    """Each column is too small by its centroid's squared length. The expansion of the square has
    three terms."""
    return _is(returned, expected - (C**2).sum(axis=1))


def norms_not_squared(returned, expected, X, C):
    """Your expansion uses the lengths of the rows, where it needs their squared lengths."""
    lengths = np.add.outer(np.linalg.norm(X, axis=1), np.linalg.norm(C, axis=1))
    return _is(returned, lengths - 2 * X @ C.T)


def expansion_wrong(returned, expected, X, C):
    """Your result is made of the right terms, ‖x‖², ‖c‖² and x · c, but one has the wrong sign or
    factor, or is missing. Multiply out (x − c)² again."""
    rows, columns = (X**2).sum(axis=1, keepdims=True), (C**2).sum(axis=1)
    factors = product((1, 0, -1), (1, 0, -1), (-2, -1, 0, 1, 2))
    if returned is None or not returned.any():
        return None
    return any(_is(returned, a * rows + b * columns + c * X @ C.T) for a, b, c in factors)


def wrong_power(returned, expected, X, C):
    """You raise the differences to another power than 2."""
    gaps = X[:, None] - C
    return any(_is(returned, (each**n).sum(axis=2)) for each in (gaps, abs(gaps)) for n in (3, 4))


def difference_of_squares(returned, expected, X, C):
    """You square first and subtract afterwards. Subtract first."""
    gaps = X[:, None] ** 2 - C**2
    return _is(returned, gaps.sum(axis=2)) or _is(returned, np.abs(gaps).sum(axis=2))


def brackets_missing(returned, expected, X, C):
    """You square only one side of the subtraction. Put brackets around the difference."""
    sides = (X[:, None] - C**2, C - X[:, None] ** 2)
    return any(_is(returned, each.sum(axis=2)) for each in sides)


def differences_not_squared(returned, expected, X, C):
    """You add up the differences without squaring them. In Python a square is `** 2`."""
    total = (X[:, None] - C).sum(axis=2)
    return _is(returned, total) or _is(returned, 2 * total)


def inputs_altered(returned, expected, X, C):
    """You measure right distances between the wrong points. Use `X` and `C` as they are given: not
    rounded, cast to integers, rescaled, or shifted by different amounts."""
    changes = [
        np.trunc,
        np.round,
        np.abs,
        lambda A: A - A.mean(axis=0),
        lambda A: A / np.linalg.norm(A, axis=1, keepdims=True),
    ]
    pairs = [pair for f in changes for pair in ((f(X), f(C)), (f(X), C), (X, f(C)))]
    if returned is None or not np.isfinite(returned).all() or not returned.any():
        return None
    return any(_is(returned, _squares(*pair).sum(axis=2)) for pair in pairs)


def reshaped_not_transposed(returned, expected, X, C):
    """Your dot products mix up the coordinates of `C`. `reshape` does not transpose."""
    return _is(returned, expected + 2 * X @ (C.T - C.reshape(C.T.shape)))


def norms_summed_together(returned, expected, X, C):
    """You add up the squares of a whole array, where each row needs its own sum. Give an `axis`."""
    rows, columns = (X**2).sum(axis=1, keepdims=True), (C**2).sum(axis=1)
    sums = (rows.sum() + columns, rows + columns.sum(), rows.sum() + columns.sum())
    return any(_is(returned, each - 2 * X @ C.T) for each in sums)


def largest_difference(returned, expected, X, C):
    """You keep only the largest squared difference. Add up those of all the columns."""
    return _is(returned, _squares(X, C).max(axis=2))


def columns_left_out(returned, expected, X, C):
    """Your sum leaves out some of the d columns. Check the bounds of your loop or slice."""
    first = _squares(X, C).cumsum(axis=2)
    sums = [*np.moveaxis(first, 2, 0), expected - first[..., 0]]
    return None if returned is None or X.shape[1] == 1 else any(_is(returned, s) for s in sums)


def nearest_only(returned, expected, X, C):
    """You return only each point's nearest centroid. Return its distances to all of them."""
    return _is(returned, expected.min(axis=1)) or _is(returned, expected.argmin(axis=1))


def diagonal_zeroed(returned, expected, X, C):
    """You set the diagonal to 0. Point i and centroid i are different rows, even if n = k."""
    return _is(returned, expected * (1 - np.eye(*expected.shape)))


def assumes_symmetry(returned, expected, X, C):
    """You copy each distance across the diagonal. The result is symmetric only when `X` is `C`."""
    square = len(X) == len(C)
    return square and np.array_equal(returned, returned.T) and np.allclose(returned[0], expected[0])


def rows_shared(returned, expected, X, C):
    """Every row of your result is the last point's. `[row] * n` repeats one list n times."""
    return _is(returned, expected[[-1] * len(X)])


def low_precision(returned, expected, X, C):
    """Your distances are nearly right, but have lost digits. Keep everything in float64, and do
    not round."""
    largest = (X**2).sum(axis=1).max() + (C**2).sum(axis=1).max()
    if returned is None or np.shape(returned) != expected.shape:
        return False
    overflows = largest > 1e38 and not np.isfinite(returned).all()
    return overflows or np.abs(returned - expected).max() < 1e-3 * largest


def rows_sorted(returned, expected, X, C):
    """Your distances are right, but for the points or centroids in sorted order, with repeats
    merged. `np.unique` does both: keep the rows as they are given."""
    points, centroids = np.unique(X, axis=0), np.unique(C, axis=0)
    pairs = ((points, C), (X, centroids), (points, centroids))
    return any(_is(returned, _squares(*pair).sum(axis=2)) for pair in pairs)


def entries_misplaced(returned, expected, X, C):
    """The distances are right, but in the wrong places. Entry `[i, j]` belongs to point `i` and
    centroid `j`. Note that `reshape` does not transpose."""
    return np.allclose(np.sort(returned, axis=None), np.sort(expected, axis=None)) and (
        np.shape(returned) == expected.shape
    )


def entries_unfilled(returned, expected, X, C):
    """Some distances are right, and the others are left at zero. Check that your loops or chunks
    reach every point and every centroid."""
    filled = returned != 0
    return np.allclose(returned[filled], expected[filled]) if filled.any() else None


def rows_missing(returned, expected, X, C):
    """The rows that you return are right, but the last ones are missing. Check the end of your
    loop, or the last, shorter chunk."""
    rows = len(returned)
    return rows < len(X) and (not rows or np.allclose(returned, expected[:rows]))


def rescaled(returned, expected, X, C):
    """Your distances are in the right proportions, but all divided or multiplied by something that
    depends on the input. Do not normalise them."""
    return _is(returned, expected * returned.max() / expected.max())


def paired_rows(returned, expected, X, C):
    """You measure point i against centroid i only. Measure every point against every centroid."""
    return None if returned is None else np.allclose(returned.ravel(), expected.diagonal(), atol=0)


def wrong_pairs(returned, expected, X, C):
    """Every number that you return is a right distance, but some belong to another pair. Entry
    `[i, j]` is for point `i` and centroid `j`: check your indices, and any `tile` or `repeat`."""
    if expected.size > 1000:
        return None
    found = np.isclose(returned[..., None], expected.ravel(), rtol=1e-7, atol=0).any(axis=-1)
    return returned.shape == expected.shape and found.all()


def huge_values(returned, expected, X, C):
    """Your function goes wrong only on huge values. Put no upper bound on a distance."""
    return expected.max() > 1e12


def large_inputs(returned, expected, X, C):
    """Your function is right on small inputs, and goes wrong only on large ones. If you work in
    chunks, check the offsets and the last, shorter chunk."""
    return max(*X.shape, len(C)) > 100


def equal_sizes(returned, expected, X, C):
    """Your function goes wrong only when `X` and `C` have the same shape. That needs no special
    treatment: they are still different sets of rows."""
    return X.shape == C.shape


def equal_dimensions(returned, expected, X, C):
    """Your function goes wrong only when d equals n or k. Rows are always points: do not guess the
    orientation from the shape."""
    return X.shape[1] in (len(X), len(C))


def repeated_rows(returned, expected, X, C):
    """Your function goes wrong only when rows repeat or coincide. Each keeps its own row or column,
    and a distance of 0 is as good as any other."""
    rows = np.vstack([X, C])
    return len(np.unique(rows, axis=0)) < len(rows) < 100


def size_one(returned, expected, X, C):
    """Your function goes wrong only when n, k or d is 1. The result must still have the shape
    (n, k), and such inputs need no special treatment."""
    return 1 in (*X.shape, len(C))


def carried_over(returned, expected, X, C):
    """Your first row or column is right, and later ones are not. Check that nothing carries over
    from one turn of your loop to the next, such as a total or an array changed in place."""
    right = np.isclose(returned, expected, atol=0)
    return (right[0].all() and not right[-1].all()) or (right[:, 0].all() and len(C) > 1)


def norms_wrong(returned, expected, X, C):
    """Your errors depend on the point alone, or the centroid alone, and not on the pair. If you
    expand the square, check ‖x‖² and ‖c‖²: each is the sum of the squares of one row."""
    errors = returned - expected
    mixed = errors - errors[:1] - errors[:, :1] + errors[0, 0]
    return None if 1 in errors.shape else np.abs(mixed).max() < 1e-6 * np.abs(errors).max()


def two_columns_assumed(returned, expected, X, C):
    """Your function is right in two dimensions, and goes wrong only in others. The sum must run
    over all d columns, however many there are."""
    return X.shape[1] != 2
