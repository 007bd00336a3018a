import numpy as np

from reference.pca import pca


def _alike(returned, other):
    """Equal, but for signs."""
    close = 1e-5 * np.abs(other).max()
    return returned.shape == other.shape and np.allclose(abs(returned), abs(other), 0, close)


def _unit(Z):
    return Z / np.linalg.norm(Z, axis=0)


def _axes(returned, X):
    """The directions that the centred points were projected on, if the data settle them."""
    centred = X - X.mean(axis=0)
    if np.linalg.matrix_rank(centred, rtol=1e-9) < X.shape[1]:
        return None
    return np.linalg.lstsq(centred, returned)[0]


def _eigenvectors_of(S, axes):
    S = S / np.abs(S).max()
    unit = np.allclose(axes.T @ axes, np.eye(axes.shape[1]), atol=1e-6)
    return unit and np.allclose(S @ axes, axes * np.diag(axes.T @ S @ axes), atol=1e-6)


def too_many_columns(returned, expected, X, m):
    """Your first m columns are right. Return only those."""
    return returned.shape[1] > m and _alike(returned[:, :m], expected)


def reconstruction(returned, expected, X, m):
    """You map the points back into the original d columns. Stop at their m coordinates."""
    centred = returned - returned.mean(axis=0)
    if m == X.shape[1]:
        return None
    return returned.shape == X.shape and _alike(pca(centred, m), expected)


def rescaled_columns(returned, expected, X, m):
    """Your directions are right, but each column is stretched or shrunk. A component has length 1,
    and the coordinates keep the units of `X`: do not whiten them."""
    return _alike(_unit(returned), _unit(expected))


def one_component_repeated(returned, expected, X, m):
    """Every column of your result is the leading component. Each needs a direction of its own: if
    you find them one at a time, take each out of the data before you look for the next."""
    return m > 1 and _alike(returned, expected[:, [0] * m])


def unsorted(returned, expected, X, m):
    """Your columns are principal components, but not the leading ones in order. Sort them by
    falling eigenvalue: `eig` promises no order."""
    if returned.shape != expected.shape or np.abs(returned).max() < 1e-6 * np.abs(expected).max():
        return None
    every = np.abs(pca(X, min(X.shape)))
    errors = np.abs(np.abs(returned)[:, :, None] - every[:, None, :]).max(axis=0)
    return (errors.min(axis=1) < 1e-5 * every.max()).all() and not _alike(returned, expected)


def entries_reversed(returned, expected, X, m):
    """Each of your components has its entries in reverse order. To reorder the eigenvectors, move
    whole columns: `V[order]`, `V[::-1]` and `np.flip` with no axis all move the rows."""
    axes = _axes(returned, X)
    return None if axes is None else _eigenvectors_of(np.cov(X.T), axes[::-1])


def correlation_matrix(returned, expected, X, m):
    """You take the components from the correlation matrix, which rescales every column. Use the
    covariance matrix."""
    axes = _axes(returned, X)
    if axes is None or X.shape[1] == 1:
        return None
    return _eigenvectors_of(np.corrcoef(X.T), axes)


def other_axes(returned, expected, X, m):
    """You project the centred points on perpendicular unit vectors, but not on the components.
    Check rows against columns: `eig` and `eigh` give vectors as columns, and `svd` as the rows of
    its third result. Check too which matrix you decompose."""
    centred, axes = X - X.mean(axis=0), _axes(returned, X)
    if axes is None:
        return None
    fits = _alike(centred @ axes, returned) and np.allclose(axes.T @ axes, np.eye(m), atol=1e-6)
    return fits and not np.allclose(returned.var(axis=0), expected.var(axis=0), rtol=1e-3, atol=0)


def one_column(returned, expected, X, m):
    """Your function goes wrong only when `X` has one column. `np.cov` then returns a single number,
    not a 1 × 1 matrix."""
    return X.shape[1] == 1 and returned is None


def off_centre(returned, expected, X, m):
    """Your coordinates do not average 0, so the points that you project are not centred. Subtract
    from each column of `X` its own mean: check the axis."""
    if returned is None or returned.shape != expected.shape:
        return None
    return True if np.abs(returned.mean(axis=0)).max() > 1e-3 * np.abs(expected).max() else None


def covariance_of_rows(returned, expected, X, m):
    """Your code raises an error unless `X` is square. The covariance matrix must be d × d, and
    `np.cov` takes each row as a variable unless you tell it otherwise."""
    return None if 1 in X.shape else (returned is None) == (len(X) != X.shape[1])


def nearly_right(returned, expected, X, m):
    """Your coordinates are close, but not exact. If you iterate towards a component, go on until it
    stops changing. Keep everything in float64."""
    errors = np.abs(np.abs(returned) - np.abs(expected))
    return True if errors.max() < 0.05 * np.abs(expected).max() else None
