import numpy as np


def _squares(X, C, labels):
    return ((X - C[labels]) ** 2).sum(axis=1)


def distances_returned(returned, expected, X, C):
    """You return how far each nearest centroid is. Return which one it is."""
    squares = _squares(X, C, expected)
    alike = (np.allclose(returned, each, rtol=1e-3) for each in (squares, np.sqrt(squares)))
    return np.shape(returned) == squares.shape and any(alike)


def farthest_centroid(returned, expected, X, C):
    """You pick each point's farthest centroid, not its nearest."""
    return np.array_equal(returned, ((C**2).sum(axis=1) - 2 * X @ C.T).argmax(axis=1))


def chunks_not_joined(returned, expected, X, C):
    """Your labels are right, but still in their chunks. Join them into one flat array."""
    return np.ndim(returned[0]) == 1 and np.array_equal(np.concatenate(returned), expected)


def last_rows_missing(returned, expected, X, C):
    """The labels that you return are right, but the last ones are missing. When n is not a multiple
    of the chunk size, a shorter chunk is left at the end."""
    if returned is None:
        return None
    return len(returned) < len(X) and np.array_equal(returned, expected[: len(returned)])


def last_chunk_only(returned, expected, X, C):
    """You return only the last chunk's labels. Each chunk must add to the result, not replace
    it."""
    return np.array_equal(returned, expected[-len(returned) :])


def rows_unfilled(returned, expected, X, C):
    """Your last labels keep their initial value. Check that the chunks reach every point, those of
    the last, shorter chunk too."""
    first = np.flatnonzero(returned != expected)[0]
    return set(returned[first:]) in ({0}, {-1}) and (np.abs(X).max() < 1e4 or None)


def high_labels(returned, expected, X, C):
    """You go wrong only for points whose nearest centroid comes late in `C`. Can your labels' dtype
    hold that number? If you take `C` in chunks, do you reach the last, and add each one's
    offset?"""
    return expected[returned != expected].min() >= 16


def large_values(returned, expected, X, C):
    """Your function goes wrong only when the coordinates are large. Keep everything in float64, and
    start a search for the smallest distance from infinity, not from a big number."""
    return np.abs(X).max() > 1e4


def later_chunks(returned, expected, X, C):
    """Your first points are labelled rightly, and the trouble starts further on. Check where each
    chunk starts and ends, and add no row offset to a centroid's number."""
    return np.flatnonzero(returned != expected)[0] >= 16 and (returned != expected).mean() > 0.002
