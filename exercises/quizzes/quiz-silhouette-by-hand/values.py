import numpy as np

from reference.silhouette import silhouette_of_distances

LABELS = np.array([0, 0, 0, 1, 1, 2, 2])


def score(a, b):
    return (b - a) / max(a, b)


def values(rng):
    a, b = rng.choice(np.arange(3, 9), 2, replace=False)
    means = rng.permutation([b, b + rng.integers(2, 6)])
    pairs = np.array([a, *means])[:, np.newaxis] + rng.integers(1, 3, (3, 1)) * [-1, 1]
    distances = np.zeros((7, 7))
    distances[0, 1:] = pairs.ravel()  # A point's score depends on its own row alone.
    names = ["Its own", "The second", "The third"]
    rows = zip(names, pairs, strict=True)
    answer = silhouette_of_distances(distances, LABELS)[0]
    named = {
        "table": [["Cluster", "Distances"], *([name, f"{x} and {y}"] for name, (x, y) in rows)],
        "a": a,
        "b": b,
        "means": means,
        "larger": max(a, b),
        "answer": answer,
        "negated": -answer,
        "with_itself": score(2 * a / 3, b),
        "pooled": score(a, means.mean()),
        "nearest_point": score(a, pairs[1:].min()),
    }
    # Mistakes that give the same number could not each have their feedback.
    mistakes = sorted(named[name] for name in ("with_itself", "pooled", "negated", "nearest_point"))
    return named if np.diff(mistakes).min() > 0.01 else values(rng)
