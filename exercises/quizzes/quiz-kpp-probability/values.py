import numpy as np

from reference.distances import sqdist
from reference.seeding import kpp_weights


def values(rng):
    X = np.cumsum(rng.choice(np.arange(1, 7), 5, replace=False))[:, np.newaxis]
    first, second, target = rng.choice(5, 3, replace=False)
    chosen = X[[first, second]]
    weights = sqdist(X, chosen).min(axis=1)
    answer = kpp_weights(X, chosen)[target]
    return {
        "x": X[:, 0],
        "first": X[first, 0],
        "second": X[second, 0],
        "target": X[target, 0],
        "table": [["Point", *X[:, 0]], ["Weight", *weights]],
        "weight": weights[target],
        "total": weights.sum(),
        "answer": answer,
        "percent": 100 * answer,
        "unsquared": weights[target] ** 0.5 / (weights**0.5).sum(),
        "latest": kpp_weights(X, X[[second]])[target],
    }
