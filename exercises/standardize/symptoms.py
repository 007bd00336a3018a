import numpy as np


def _wrong_columns(returned, expected):
    return ~np.isclose(returned, expected, rtol=1e-6, atol=1e-6).all(axis=0)


def constant_dropped(returned, expected, X):
    """You leave out the constant columns. Keep them, as zeros."""
    return np.shape(returned) == (len(X), (np.ptp(X, axis=0) > 0).sum()) != X.shape


def constant_columns(returned, expected, X):
    """Your function goes wrong only on constant columns. They must become zeros, even when rounding
    leaves their computed deviation slightly above 0."""
    constant = np.ptp(X, axis=0) == 0
    return (
        constant.any() if returned is None else constant[_wrong_columns(returned, expected)].all()
    )


def beside_a_constant(returned, expected, X):
    """Your function goes wrong only when one of the columns is constant. That must not affect the
    others."""
    return (np.ptp(X, axis=0) == 0).any()


def small_spread(returned, expected, X):
    """Your function goes wrong only on columns with a small spread. A constant added to the
    deviation, or too high a threshold for “constant”, distorts data in small units."""
    return (X.std(axis=0)[_wrong_columns(returned, expected)] < 1e-2).all()


def close_taken_for_equal(returned, expected, X):
    """You treat a column as constant when its values are large and close together. `np.isclose` and
    `np.allclose` allow a difference that grows with the values: ask whether they are equal."""
    wrong = _wrong_columns(returned, expected)
    close = np.ptp(X, axis=0) < 1e-3 * np.abs(X).max(axis=0)
    return close[wrong].all() and not returned[:, wrong].any()


def columns_skipped(returned, expected, X):
    """Some of your columns are right, and others are left at zero or as they were. Check that your
    loop reaches all d, and that a column counts as constant only if all its values are equal."""
    if returned is None:
        return None
    wrong = _wrong_columns(returned, expected)
    skipped = not returned[:, wrong].any() or np.array_equal(returned[:, wrong], X[:, wrong])
    return skipped and (None if wrong.all() else True)


def rows_alike(returned, expected, X):
    """All the rows of your result are the same. Check that each entry comes from its own row of
    `X`, and is stored. Note that `[[0] * d] * n` is one row n times over, not n rows."""
    return (returned == returned[0]).all() if len(X) > 1 else None


def rows_skipped(returned, expected, X):
    """Some of your rows are right, and others are left at zero or as they were. Check that your
    loop reaches all n, and that you store each entry inside it."""
    wrong = _wrong_columns(returned.T, expected.T)
    skipped = not returned[wrong].any() or np.array_equal(returned[wrong], X[wrong])
    return skipped and (None if wrong.all() else True)


def misplaced(returned, expected, X):
    """Your values are right, but in the wrong places. If you build the result a column at a time,
    transpose it: `reshape` does not turn rows into columns."""
    values = [np.sort(each, axis=None) for each in (returned, expected)]
    return returned.shape == X.shape and np.allclose(*values, atol=1e-6)


def brackets_missing(returned, expected, X):
    """You divide only the mean by the deviation. Division binds more tightly than subtraction."""
    varies = np.ptp(X, axis=0) > 0
    X = X[:, varies]
    return np.allclose(returned[:, varies], X - X.mean(axis=0) / X.std(axis=0)) if X.size else None


def not_scaled(returned, expected, X):
    """You subtract each column's mean, but do not divide by its standard deviation."""
    return np.allclose(returned, X - X.mean(axis=0))


def wrong_scale(returned, expected, X):
    """Your columns are centred, but their variance is not 1. Divide each by the root of its own
    mean squared deviation."""
    return np.allclose(returned, expected * returned.std(axis=0)) and not np.allclose(
        returned, expected, atol=1e-3
    )


def wrong_centre(returned, expected, X):
    """Your columns have the right spread, but their mean is not 0. Subtract from each its own mean,
    before you divide."""
    return np.allclose(returned - returned.mean(axis=0), expected, atol=1e-6)


def wrong_centre_and_scale(returned, expected, X):
    """You shift and scale each column, but by the wrong amounts. Check the mean first, since the
    deviation depends on it: it is the column's sum, divided by n."""
    fitted = expected * returned.std(axis=0) + returned.mean(axis=0)
    return np.allclose(returned, fitted) and not np.allclose(returned, expected, atol=1e-3)
