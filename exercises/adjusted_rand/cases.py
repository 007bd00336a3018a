import numpy as np

from reference import datasets


def related(seed, n, k, m, kept=0.6):
    """Labellings with k and m clusters. The second follows the first on about a share `kept`."""
    rng = np.random.default_rng(seed)
    a = rng.permutation(np.append(np.arange(k), rng.integers(k, size=n - k)))
    b = np.where(rng.random(n) < kept, (a + 1) % m, rng.integers(m, size=n))
    return a, np.unique(b, return_inverse=True)[1]


def renamed(seed, n, first, second):
    a, b = related(seed, n, len(first), len(second), kept=0.4)
    return np.array(first)[a], np.array(second)[b]


def probes(rng):
    for n in (1, 2, 3, 4):
        together, apart = np.zeros(n, int), np.arange(n)
        yield from [(together, together), (apart, apart[::-1]), (together, apart)]
    for n in (4, 6):
        halves = np.arange(n) // (n // 2)
        for other in (np.arange(n) % 2, 1 - halves, np.arange(n), np.zeros(n, int)):
            yield from [(halves, other), (other, halves)]
        yield from [(np.arange(2 * n) // 2, np.arange(2 * n) // 4)[::order] for order in (1, -1)]
    for n in (5, 6, 7, 9, 12, 16):
        for k, m in [(2, 2), (2, 4), (4, 2), (3, 3)]:
            yield related(rng, n, k, m, kept=0.4)
    for n in (8, 11, 14):
        yield renamed(rng, n, [1, 2, 3], [1, 2])
        yield renamed(rng, n, [1, 11], [11, 1])
        yield renamed(rng, n, [-1, 0, 1], [0, 1])
        yield renamed(rng, n, [0, 1], [1, -1, 0])
    for n, k in [(100, 25), (110, 30), (600, 2), (705, 2)]:
        yield related(rng, n, k, k)
