import numpy as np


def small_values_lost(returned, expected, X, C):
    """Only the smallest distances come out wrong. Do not round, clip or threshold them: data in
    small units has real distances far below 1e-6."""
    return (expected[~np.isclose(returned, expected, rtol=1e-7, atol=1e-12)] < 1e-4).all()


def low_precision(returned, expected, X, C):
    """Your distances are nearly right, but have lost digits. Keep everything in float64, and do
    not round."""
    largest = (X**2).sum(axis=1).max() + (C**2).sum(axis=1).max()
    if returned is None or np.shape(returned) != expected.shape:
        return False
    return largest > 1e30 or np.abs(returned - expected).max() < 1e-6 * largest


def entries_misplaced(returned, expected, X, C):
    """The distances are right, but in the wrong places. Entry `[i, j]` belongs to point `i` and
    centroid `j`. Note that `reshape` does not transpose."""
    return np.allclose(np.sort(returned, axis=None), np.sort(expected, axis=None)) and (
        np.shape(returned) == expected.shape
    )


def entries_unfilled(returned, expected, X, C):
    """Some distances are right, and the others are left at zero. Check that your loops or chunks
    reach every point and every centroid."""
    returned = np.asarray(returned)
    return expected.size == 1 or (
        returned.any() and np.allclose(returned[returned != 0], expected[returned != 0])
    )


def rows_missing(returned, expected, X, C):
    """The rows that you return are right, but the last ones are missing. Check the end of your
    loop, or the last, shorter chunk."""
    rows = len(returned)
    return rows < len(X) and (not rows or np.allclose(returned, expected[:rows]))


def equal_sizes(returned, expected, X, C):
    """Your function goes wrong only when `X` and `C` have the same shape. That needs no special
    treatment: they are still different sets of rows."""
    return X.shape == C.shape


def size_one(returned, expected, X, C):
    """Your function goes wrong only when n, k or d is 1. The result must still have the shape
    (n, k), and such inputs need no special treatment."""
    return 1 in (*X.shape, len(C))


def large_inputs(returned, expected, X, C):
    """Your function is right on small inputs, and goes wrong only on large ones. If you work in
    chunks, check the offsets and the last, shorter chunk."""
    return max(*X.shape, len(C)) > 100


def two_columns_assumed(returned, expected, X, C):
    """Your function is right in two dimensions, and goes wrong only in others. The sum must run
    over all d columns, however many there are."""
    return X.shape[1] != 2
