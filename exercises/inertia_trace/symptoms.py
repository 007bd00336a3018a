import random

import numpy as np

from reference.distances import sqdist
from reference.lloyd import random_rows, rounds


def _same(values, others):
    return np.shape(values) == np.shape(others) and np.allclose(values, others, rtol=1e-6)


def _run(X, k, seed):
    return rounds(X, random_rows(X, k, np.random.default_rng(seed)))


def _starts_with(returned, X, k, seed, variations):
    """Whether the first entry is one of these summaries of the first round's distances."""
    D = sqdist(X, next(_run(X, k, seed)).before)
    return np.isclose(returned[0], variations(D), atol=0).any()


def final_value_only(returned, expected, X, k, seed):
    """You return only the final inertia. Return a list with one for every round."""
    return _same(np.ravel(returned), expected[-1:])


def nothing_recorded(returned, expected, X, k, seed):
    """Your trace is empty. Add to it in every round, and note that `np.append` returns a new array
    and leaves the old one as it was."""
    return len(returned) == 0


def start_recorded_twice(returned, expected, X, k, seed):
    """You record the inertia of the starting centroids twice. The first round records it."""
    return _same(returned, [expected[0], *expected])


def first_round_missing(returned, expected, X, k, seed):
    """Your trace leaves out the first round. It must begin with the inertia of the starting
    centroids."""
    rest = len(expected) - 1
    return _same(returned[:rest], expected[1:]) and not _same(returned[0], expected[0])


def two_entries_a_round(returned, expected, X, k, seed):
    """You record twice in each round. Record only after the assignment."""
    return _same(returned[::2], expected)


def runs_on(returned, expected, X, k, seed):
    """Your values are right, but the last one is repeated. The run ends with the first round in
    which nothing changes, and nothing is recorded after it."""
    extra = len(returned) - len(expected)
    return _same(returned, np.pad(expected, (0, extra), "edge"))


def padded(returned, expected, X, k, seed):
    """Your values are right, but unused entries follow them. Return one for each round that ran."""
    return len(returned) > len(expected) and (
        _same(returned[: len(expected)], expected) and not np.nansum(returned[len(expected) :])
    )


def running_total(returned, expected, X, k, seed):
    """Each of your entries includes the rounds before it. Start the sum again in every round."""
    return _same(returned, np.cumsum(expected))


def never_moves(returned, expected, X, k, seed):
    """Every entry is the inertia of the starting centroids. Store the new means, and go on to use
    them."""
    return len(returned) > 1 and _same(returned, [expected[0]] * len(returned))


def not_added_up(returned, expected, X, k, seed):
    """You record several numbers in each round. Their sum is the inertia: record that."""
    return _same(np.sum(returned, axis=1), expected)


def one_cluster(returned, expected, X, k, seed):
    """Your function goes wrong only when k is 1. Every label is then 0 from the first round, but
    the centroid must still move to the mean before the run ends."""
    return k == 1


def empty_cluster(returned, expected, X, k, seed):
    """Your function goes wrong only in runs where a cluster loses all its points. It must keep its
    centroid, and can win points back later."""
    return any(len(set(step.labels)) < k for step in _run(X, k, seed))


def stops_early(returned, expected, X, k, seed):
    """Your values are right, but the trace ends too soon. Check your stopping rule, and the limit
    on the number of rounds."""
    return _same(returned, expected[: len(returned)])


def seed_zero(returned, expected, X, k, seed):
    """Your function goes wrong only when the seed is 0, which `if seed` treats as missing."""
    return seed == 0


def wrong_update(returned, expected, X, k, seed):
    """Your first entry is right, so the start and the sum are too. The trouble comes in the later
    rounds: check that each centroid moves to the plain mean of its own points."""
    if not _same(returned[0], expected[0]):
        return False
    return None if _same(returned[:2], expected[:2]) else True


def another_start(returned, expected, X, k, seed):
    """Your first entry is the inertia of other rows than those in the statement. Draw the start
    with exactly that line: other generators and methods give other rows for the same seed."""
    if _same(returned[0], expected[0]):
        return None
    generators = (np.random.default_rng(seed), np.random.RandomState(seed))
    draws = [generator.permutation(len(X))[:k] for generator in generators]
    draws += [
        np.random.default_rng(seed).choice(len(X), k),
        random.Random(seed).sample(range(len(X)), k),
    ]
    return any(_same(returned[0], sqdist(X, X[rows]).min(axis=1).sum()) for rows in draws)


def all_centroids(returned, expected, X, k, seed):
    """You add up each point's distances to all the centroids. Only the nearest counts."""
    return _starts_with(returned, X, k, seed, np.sum)


def nearest_points(returned, expected, X, k, seed):
    """You take the nearest point to each centroid. Take the nearest centroid to each point: check
    the axis."""
    return _same(returned, [sqdist(X, step.before).min(axis=0).sum() for step in _run(X, k, seed)])


def squared_again(returned, expected, X, k, seed):
    """You square values that are squared already, or square their sum. Add up the squared distances
    as `sqdist` gives them."""

    def variations(D):
        nearest = D.min(axis=1)
        return [nearest @ nearest, nearest.sum() ** 2, np.sqrt(nearest).sum() ** 2]

    return _starts_with(returned, X, k, seed, variations)


def wrong_record(returned, expected, X, k, seed):
    """Your run takes the right number of rounds, but what you record is not the inertia. It is one
    sum, over every point, of the squared distance to the centroid that it was just assigned to."""
    return np.shape(returned) == np.shape(expected)
