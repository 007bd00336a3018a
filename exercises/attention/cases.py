# Every name here can be used in a case's `arguments`.
import numpy as np


def tokens(seed, n, m, d, e, scale=1):
    rng = np.random.default_rng(seed)
    Q, K, V = (rng.normal(size=shape).round(1) for shape in [(n, d), (m, d), (m, e)])
    return Q * scale, K, V


def probes(rng):
    """Unscored inputs, from which come diagnoses and counterexamples.

    Keep them small, and cover every edge that a hidden case covers.
    """
    for sizes in [
        (1, 1, 1, 1),
        (2, 1, 2, 1),
        (1, 2, 3, 1),
        (2, 2, 2, 2),
        (3, 4, 2, 3),
        (4, 3, 5, 2),
    ]:
        yield tokens(rng, *sizes)
        yield tokens(rng, *sizes, scale=2000)
    for rows in (1, 3):
        yield np.ones((1, 2)), np.ones((2, 2)), np.ones((rows, 1))
