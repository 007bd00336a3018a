import numpy as np

from reference.distances import sqdist
from reference.seeding import kpp_weights


def _excess_distance(draws, X):
    """By how many standard errors the later rows are farther out than they should be."""
    excess = variance = 0.0
    outcomes, counts = np.unique(draws, axis=0, return_counts=True)
    for seeds, count in zip(outcomes, counts, strict=True):
        for j in range(1, len(seeds)):
            weights = kpp_weights(X, seeds[:j])
            mean = weights @ weights
            excess += count * (weights[sqdist(X, seeds[j : j + 1]).argmin()] - mean)
            variance += count * (weights @ (weights - mean) ** 2)
    return excess / np.sqrt(variance)


def _first_is_uniform(draws, X):
    rows, copies = np.unique(X, axis=0, return_counts=True)
    seen = np.bincount(sqdist(np.array(draws)[:, 0], rows).argmin(axis=1), minlength=len(rows))
    wanted = len(draws) * copies / len(X)
    return (np.abs(seen - wanted) < 4 * np.sqrt(wanted)).all()


def indices_returned(draws, expected, X, k, rng):
    """You return the numbers of the rows. Return the rows themselves, as a (k, d) array."""
    return all(np.shape(draw) == (k,) and set(draw) <= set(range(len(X))) for draw in draws)


def transposed(draws, expected, X, k, rng):
    """Your result is transposed. Each seed should be a row."""
    return all(sqdist(np.transpose(draw), X).min(axis=1).max() == 0 for draw in draws)


def wrong_count(draws, expected, X, k, rng):
    """You return the wrong number of rows. There must be exactly k, the first draw included."""
    return all(np.shape(draw)[1] == X.shape[1] for draw in draws) and any(
        len(draw) != k for draw in draws
    )


def axis_lost(draws, expected, X, k, rng):
    """Your result loses an axis. It must have the shape (k, d), even when k or d is 1."""
    return all(np.ndim(draw) < 2 and np.size(draw) == expected.size for draw in draws)


def not_rows(draws, expected, X, k, rng):
    """Some of your seeds are not rows of `X`. Return the drawn rows exactly as they are: not
    rounded, shifted, stored as integers or left unfilled."""
    return (sqdist(np.concatenate(draws), X).min(axis=1) > 1e-18 * (X**2).max()).any()


def tiny_distances(draws, expected, X, k, rng):
    """Your draws go wrong only on data in tiny units. Round nothing, add no small constant to the
    weights, and treat only an exact 0 as zero."""
    return np.abs(X).max() < 1e-3


def drawn_twice(draws, expected, X, k, rng):
    """You can draw the same point twice. A point's weight is its squared distance from the nearest
    of all the rows chosen so far, which is exactly 0 once it is one of them."""
    return any(len(set(map(tuple, np.asarray(draw).tolist()))) < k for draw in draws)


def far_rows_too_often(draws, expected, X, k, rng):
    """Your first draw is right, but after it you draw the farthest rows too often. Make one draw a
    step, with probability exactly proportional to the squared distance."""
    return _first_is_uniform(draws, X) and _excess_distance(draws, X) > 4


def far_rows_too_rarely(draws, expected, X, k, rng):
    """Your first draw is right, but after it you draw the farthest rows too rarely. Each row's
    probability must be exactly proportional to its squared distance."""
    return _first_is_uniform(draws, X) and _excess_distance(draws, X) < -4


def many_rows(draws, expected, X, k, rng):
    """Your function is right on small inputs, and goes wrong only on large ones. Every row must
    have its chance, in every draw."""
    return len(X) > 100
