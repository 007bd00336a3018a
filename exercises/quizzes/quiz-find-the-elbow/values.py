import numpy as np

from reference.figures.pictures import lines, listed
from reference.kmeans import kmeans

KS = range(1, 9)


def values(rng):
    k = rng.integers(2, 6)
    # Groups at the corners of a simplex are all equally far apart, which makes one sharp bend.
    X = rng.normal(np.repeat(np.eye(k), 15, axis=0) * rng.uniform(11, 15))
    inertias = np.array([kmeans(X, tried, restarts=4)[1] for tried in KS])
    gains = 1 - inertias[1:] / inertias[:-1]
    return {
        "curve": lines(
            "Inertia against k",
            f"Inertia for k = {KS[0]} to {KS[-1]}: {listed(inertias, '.0f')}.",
            KS,
            {"Inertia": inertias},
            ("k", "Inertia"),
        ),
        "k": k,
        "before": k - 1,
        "last": KS[-1],
        "gain": gains[k - 2],
        "next_gain": gains[k - 1],
    }
