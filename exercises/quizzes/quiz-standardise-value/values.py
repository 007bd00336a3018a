import numpy as np

from reference.standardize import standardize

# Each has mean 0 and standard deviation 2, so the arithmetic comes out whole.
PATTERNS = [(-3, -1, 0, 1, 3), (-4, 1, 1, 1, 1), (-1, -1, -1, -1, 4)]


def values(rng):
    x = rng.integers(3, 9) * 10 + rng.choice(PATTERNS) * rng.choice([1, 2, 5])
    i = rng.choice(np.flatnonzero(x != x.mean()))
    centred = x[i] - x.mean()
    return {
        "x": x,
        "target": x[i],
        "mean": x.mean(),
        "variance": x.var(),
        "deviation": x.std(),
        "answer": standardize(x[:, np.newaxis])[i, 0],
        "centred": centred,
        "by_variance": centred / x.var(),
        "by_sample": centred / x.std(ddof=1),
    }
