import numpy as np

from reference.lloyd import inertia


def values(rng):
    low, high = rng.integers(2, 5), rng.integers(1, 4)
    means = np.array([rng.integers(4, 9), rng.integers(18, 26)])
    labels = np.array([0, 0, 1, 1, 1])
    offsets = np.array([-low, low, -high - 1, 1, high])
    x = means[labels] + offsets
    answer = inertia(x[:, np.newaxis], labels)
    return {
        "left": x[:2],
        "right": x[2:],
        "means": means,
        "squares": offsets**2,
        "answer": answer,
        "averaged": answer / len(x),
        "unsquared": abs(offsets).sum(),
    }
