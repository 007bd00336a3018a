import numpy as np

from reference import datasets

# From the first three points, a cluster empties. In the last three sets it gains points again.
EMPTYING = [
    [[2, 12], [2, 10], [5, 10], [14, 24], [10, 23], [15, 24]],
    [[8, 14], [7, 19], [8, 18], [9, 19], [25, 17], [22, 14]],
    [[10, 17], [14, 19], [11, 18], [20, 6], [17, 5], [7, 16]],
    [[4, 20], [4, 18], [2, 15], [18, 16], [3, 16], [30, 22], [27, 16], [28, 18]],
    [[14, 21], [6, 17], [11, 19], [15, 22], [11, 7], [12, 10]],
    [[9, 15], [12, 16], [11, 16], [10, 6], [14, 8], [11, 14], [13, 19], [12, 17], [11, 17]],
]


def cloud(seed, n, d, decimals=15):
    """Points with no clusters in them, on which every detail of the loop changes the result."""
    return np.random.default_rng(seed).normal(0, 3, (n, d)).round(decimals)


def groups(seed, n, decimals=15):
    return cloud(seed, n, 2, decimals) + 30 * (np.arange(n) > n // 3)[:, None]


def repeated(seed, n, decimals=15):
    return np.repeat(cloud(seed, n, 2, decimals), np.arange(n) % 3 + 1, axis=0)


def with_outlier(seed, n, decimals=15):
    """The first row ends in a cluster of its own."""
    return cloud(seed, n, 2, decimals) + 200 * (np.arange(n) == 0)[:, None]


def starting_from_first(X, k, seed):
    """Arguments for a run that starts from the first k rows of `X`."""
    drawn = np.random.default_rng(seed).choice(len(X), k, replace=False)
    places = [*drawn, *np.setdiff1d(np.arange(len(X)), drawn)]
    return X[np.argsort(places)], k, seed


def emptying(which, seed, scale=1.0, offset=0.0):
    return starting_from_first(np.array(EMPTYING[which]) * scale + offset, 3, seed)


def emptying_beside_a_cloud(which, seed):
    """A centroid that is moved to the origin, or to the overall mean, lands in the cloud."""
    X = np.array(EMPTYING[which]) + 12.5
    rest = cloud(seed, 30, 2, decimals=1) * 1.5
    return starting_from_first(np.vstack([X[:3], rest[:1], X[3:], rest[1:]]), 4, seed)


def creeping(steps, length, seed):
    """Two groups joined by a chain of points, of which exactly one changes sides in each round."""
    ends = np.linspace(0, 0.01, max(2, steps // 4))
    chain = np.full(steps, 0.5)
    taken = np.arange(steps + 1)
    for _ in range(100):
        total = np.append(0, chain.cumsum())
        left = (ends.sum() + total) / (len(ends) + taken)
        right = ((1 + ends).sum() + total[-1] - total) / (len(ends) + steps - taken)
        border = (left + right) / 2
        chain = border[:-1] - np.diff(border) / 4
    line = np.concatenate([ends[:1], chain, ends[1:], 1 + ends])
    if length > 1:
        # On the falling diagonal, the movements along the two axes cancel if their signs are kept.
        return starting_from_first(np.outer(line * length, [1, -1]) / np.sqrt(2), 2, seed)
    # Here the movement hardly shows in any one column, or in the centroids' lengths.
    X = np.outer(line * length, [0, 1, 1, 1]) / np.sqrt(3) + [0.8, 0, 0, 0]
    return starting_from_first(X, 2, seed)


def beside_a_wide_cluster(steps, seed):
    """Two far points make the inertia and the variance so large that no round changes them much."""
    X, *_ = creeping(steps, 10, seed)
    start = np.random.default_rng(seed).choice(len(X), 2, replace=False)
    wide = np.array([[3000.0, 4500], [4500, 3000]])
    rows = np.vstack([X[start], wide, np.delete(X, start, axis=0)])
    return starting_from_first(rows, 3, seed)


def probes(rng):
    sizes = [(1, 1, 1), (3, 1, 1), (4, 2, 1), (5, 3, 1), (3, 2, 3), (4, 2, 4), (5, 2, 2), (6, 1, 2)]
    sizes += [(8, 2, 3), (9, 1, 3), (10, 3, 3), (12, 2, 2), (14, 4, 3), (20, 2, 4), (25, 3, 4)]
    for seed, (n, d, k) in enumerate([*sizes, (30, 2, 3), (40, 2, 5), (30, 2, 18)], start=1):
        yield cloud(rng, n, d, decimals=1), k, seed
    for n in (10, 13, 16):
        yield cloud(rng, n, 2, decimals=1), 4, 0
        yield repeated(rng, n - 3, decimals=1), 3, n
        yield cloud(rng, n, 2, decimals=1) * 1e9, 3, n
        yield cloud(rng, n, 2, decimals=1) + 800, 3, n
        yield with_outlier(n, n, decimals=1), 2, n
    for which in range(len(EMPTYING)):
        yield emptying(which, seed=which + 1)
        yield emptying(which, seed=which + 20, offset=-12)
    for which in range(3):
        yield emptying_beside_a_cloud(which, seed=which + 30)
    for seed in (50, 53, 117):
        yield cloud(seed, 20, 2, decimals=1), 3, 3
    for steps, length in [
        (8, 10),
        (25, 50),
        (60, 50),
        (125, 90),
        (130, 80),
        (8, 0.032),
        (12, 0.048),
        (16, 0.11),
    ]:
        yield creeping(steps, length, seed=steps)
    for steps in (6, 7):
        yield beside_a_wide_cluster(steps, seed=steps)
    for n in (131, 133):
        yield cloud(rng, n, 2, decimals=2), n - 1, n
    for n in (301, 1103):
        yield groups(rng, n, decimals=1), 2, n
