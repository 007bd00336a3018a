import numpy as np


def values(rng):
    x = np.append(np.sort(rng.choice(9, 4, replace=False)) + 1, rng.integers(25, 45))
    return {
        "x": x,
        "total": x.sum(),
        "mean": x.mean(),
        "median": np.median(x),
        "midrange": (x[0] + x[-1]) / 2,
    }
