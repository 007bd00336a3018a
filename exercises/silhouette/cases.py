import numpy as np


def clusters(seed, sizes, names=None, d=2, gap=4.0, scale=1.0, offset=0.0, decimals=15):
    """Shuffled clusters of unequal spread, whose centres are about `gap` apart."""
    rng = np.random.default_rng(seed)
    own = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    centres = rng.normal(0, gap, (len(sizes), d))
    X = rng.normal(centres[own], 1 + own[:, None] / 2).round(decimals)
    return X * scale + offset, own if names is None else np.array(names)[own]


def probes(rng):
    for sizes in ([1], [2], [3], [1, 1], [1, 1, 1], [2, 1], [1, 2, 1], [3, 1, 2], [1, 4, 3]):
        yield clusters(rng, sizes, decimals=1)
    yield clusters(rng, [3], names=[2], decimals=1)
    yield clusters(rng, [1, 1, 1], names=[5, -1, 2], decimals=1)
    for sizes in ([2, 2], [2, 3], [4, 2], [2, 2, 2], [3, 3], [5, 2, 3], [4, 7, 3, 6]):
        yield clusters(rng, sizes, decimals=1)
        yield clusters(rng, sizes, gap=0.3, decimals=1)
    for names in ([1, 2, 3], [-1, 0, 1], [-5, 5, -1], [0, 512, 7], [256, 3, 0]):
        yield clusters(rng, [2, 3, 2], names, decimals=1)
    for d in (1, 3, 7):
        yield clusters(rng, [4, 3], d=d, decimals=1)
    for sizes in ([2, 3], [3, 2, 3]):
        yield clusters(rng, sizes)
        yield clusters(rng, sizes, scale=1e-5, decimals=1)
        yield clusters(rng, sizes, scale=1e20, decimals=1)
        yield clusters(rng, sizes, offset=200_000, decimals=0)
    for points, labels in [
        ([1, 1, 4, 8, 9], [0, 0, 0, 1, 1]),
        ([2, 2, 5, 7], [0, 0, 1, 1]),
        ([1, 6, 9, 9, 9], [0, 0, 1, 1, 1]),
        ([0, 3, 3, 8], [0, 0, 1, 1]),
        ([1, 1, 1, 1], [0, 0, 1, 1]),
        ([3, 3, 3, 3, 5, 9], [0, 1, 0, 1, 2, 2]),
        ([7, 7, 7, 7, 2], [0, 0, 1, 1, 2]),
        ([0, 1, 8, 9], [0, 1, 0, 1]),
    ]:
        yield np.outer(points, [1.0, 2.0]), np.array(labels)
    for sizes in ([80, 55], [170, 60, 35], [400, 115], [300, 200, 21]):
        yield clusters(rng, sizes, gap=1.5, decimals=2)
