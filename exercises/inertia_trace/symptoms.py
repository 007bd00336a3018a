import random

import numpy as np

from reference.distances import sqdist
from reference.lloyd import random_rows, rounds


def _same(values, others):
    return np.shape(values) == np.shape(others) and np.allclose(values, others, rtol=1e-6)


def final_value_only(returned, expected, X, k, seed):
    """You return only the final inertia. Return a list with one for every round."""
    return _same(np.ravel(returned), expected[-1:])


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


def one_cluster(returned, expected, X, k, seed):
    """Your function goes wrong only when k is 1. Every label is then 0 from the first round, but
    the centroid must still move to the mean before the run ends."""
    return k == 1


def empty_cluster(returned, expected, X, k, seed):
    """Your function goes wrong only in runs where a cluster loses all its points. It must keep its
    centroid, and can win points back later."""
    start = random_rows(X, k, np.random.default_rng(seed))
    return any(len(set(step.labels)) < k for step in rounds(X, start))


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
