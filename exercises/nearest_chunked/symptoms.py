import numpy as np

from reference.distances import sqdist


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


def differences_added_first(returned, expected, X, C):
    """You add up a point's differences from a centroid without squaring them first, so they cancel.
    Square each one, and then add."""
    if np.shape(returned) != expected.shape:
        return False
    sums = X[:50].sum(axis=1)[:, None] - C.sum(axis=1)
    picked = np.arange(len(sums)), returned[:50].astype(int)
    rounding = 1e-12 * np.abs(X).max()
    return any((each[picked] <= each.min(axis=1) + rounding).all() for each in (sums, abs(sums)))


def large_values(returned, expected, X, C):
    """Your function goes wrong only when the coordinates are large. Keep everything in float64, and
    start a search for the smallest distance from infinity, not from a big number."""
    return np.abs(X).max() > 1e4


def one_label(returned, expected, X, C):
    """Every point gets the same label. Check that you store what you find. If you keep the smallest
    distance so far, start it from infinity, and update it along with the label."""
    return len(set(returned)) == 1 and (len(returned) == len(X) > 1 or None)


def expansion_wrong(returned, expected, X, C):
    """You expand the square, but a term has the wrong sign or is not squared. Multiply out (x − c)²
    again."""
    squares, products = (C**2).sum(axis=1), 2 * X @ C.T
    tables = (squares + products, -squares - products, np.sqrt(squares) - products)
    return any(np.array_equal(returned, table.argmin(axis=1)) for table in tables)


def beats_the_previous(returned, expected, X, C):
    """You compare each centroid with the one just before it. Compare it with the nearest so far."""
    falls = np.diff((C**2).sum(axis=1) - 2 * X @ C.T, prepend=np.inf) < 0
    return np.array_equal(returned, (falls * np.arange(len(C))).max(axis=1))


def best_block_forgotten(returned, expected, X, C):
    """You take `C` in chunks, and let a later chunk win although an earlier one held a nearer
    centroid. Keep each point's smallest distance over all the chunks so far, and compare with
    that."""
    if np.shape(returned) != expected.shape:
        return False
    rows = np.flatnonzero(returned != expected)[:20]
    D = sqdist(X[rows], C)
    for size in range(2, len(C)):
        starts = np.arange(0, len(C), size)
        falls = np.diff(np.minimum.reduceat(D, starts, axis=1), prepend=np.inf) < 0
        # The last chunk wins, or else the last that beats the one before it.
        for winner in (starts[-1], (falls * starts).max(axis=1, keepdims=True)):
            inside = np.arange(len(C)) // size == winner // size
            if np.array_equal(returned[rows], np.where(inside, D, np.inf).argmin(axis=1)):
                return True
    return False


def offset_forgotten(returned, expected, X, C):
    """You take `C` in chunks, and return each centroid's place within its chunk. Add the row at
    which that chunk starts."""
    # A byte wraps round at 256, which looks the same: `high_labels` names both causes.
    return any(np.array_equal(returned, expected % size) for size in {*range(2, len(C))} - {256})


def small_inputs(returned, expected, X, C):
    """Your code raises an error, but only on small inputs. Can the size or the number of your
    chunks come out as 0? There may be just one point, or one centroid."""
    return returned is None and len(X) < 1000


def chunks_not_joined(returned, expected, X, C):
    """Your labels are right, but still in their chunks. Join them into one flat array."""
    if returned is None:
        return None
    return np.ndim(returned[0]) == 1 and np.array_equal(np.concatenate(returned), expected)


def last_rows_missing(returned, expected, X, C):
    """The labels that you return are right, but the last ones are missing. When n is not a multiple
    of the chunk size, a shorter chunk is left at the end."""
    if returned is None:
        return len(X) < 1000  # With no whole chunk, there is nothing to join.
    return len(returned) < len(X) and np.array_equal(returned, expected[: len(returned)])


def too_many_labels(returned, expected, X, C):
    """You return more labels than there are points, so your chunks overlap or repeat. Each must
    start where the one before it ends."""
    return len(returned) > len(X) and np.array_equal(returned[:8], expected[:8])


def wrong_axis(returned, expected, X, C):
    """You do not take one minimum for each point. The table of distances has a row for each: check
    the `axis` of your `argmin`."""
    if len(X) > 100:
        return None
    D = sqdist(X, C)
    return any(np.array_equal(np.ravel(returned), np.ravel(D.argmin(axis))) for axis in (0, None))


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


def later_chunks(returned, expected, X, C):
    """Your first points are labelled rightly, and the trouble starts further on. Check where each
    chunk starts and ends, and add no row offset to a centroid's number."""
    wrong = returned != expected
    return wrong.argmax() >= 16 and (wrong.mean() > 0.002 or None)
