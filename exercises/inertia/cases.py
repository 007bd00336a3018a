import numpy as np

from reference import datasets


def labelled(seed, sizes, names=None, d=2, scale=1.0, offset=0.0, decimals=15):
    """Shuffled clusters that overlap, so that a point's own mean is not always its nearest."""
    rng = np.random.default_rng(seed)
    own = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    X = rng.normal(own[:, None] % 3, 2, (len(own), d)).round(decimals)
    return X * scale + offset, np.array(names or range(len(sizes)))[own]


def repeated(seed, sizes, decimals=15):
    X, labels = labelled(seed, sizes, decimals=decimals)
    rows = np.append(np.arange(len(X)), [0, 0, 1])
    return X[rows], labels[rows]


def probes(rng):
    for sizes in ([1], [2], [3], [1, 1], [2, 1], [1, 3, 2], [2, 2], [3, 2], [4, 3], [3, 5, 4]):
        for d in (1, 2, 3):
            yield labelled(rng, sizes, d=d, decimals=1)
    for names in ([1, 2], [2, 3], [0, 2], [40, 7], [-1, 0], [1, -1], [-3, -2]):
        yield labelled(rng, [2, 3], names, decimals=1)
    for sizes in ([3, 2], [4, 4]):
        yield repeated(rng, sizes, decimals=1)
        yield labelled(rng, sizes, scale=1e-4, decimals=1)
        yield labelled(rng, sizes, scale=1e20, decimals=1)
        yield labelled(rng, sizes, offset=5000, decimals=1)
    for sizes in ([700, 403], [2055], [2] * 290):
        yield labelled(rng, sizes, d=1, decimals=1)
