import numpy as np

from reference.distances import sqdist
from reference.figures.pictures import point, points, scatter
from reference.lloyd import lloyd_step


def draw(rng):
    """Six points and two centroids, all different, with no tie and no tiny cluster."""
    while True:
        places = np.column_stack(np.divmod(rng.choice(100, 8, replace=False), 10))
        X, C = places[:6], places[6:]
        gaps = np.diff(sqdist(X, C))
        if gaps.all() and 2 <= (gaps < 0).sum() <= 4:
            return X, C


def values(rng):
    X, C = draw(rng)
    axis = rng.integers(2)
    labels, moved = lloyd_step(X, C)
    members = X[labels == 1]
    rows = zip(X, sqdist(X, C), labels, strict=True)
    named = {
        "points": points(X),
        "first": point(C[0]),
        "second": point(C[1]),
        "axis": "xy"[axis],
        "before": scatter(
            "The start", f"Points at {points(X)}; centroids at {points(C)}.", X, centres=C
        ),
        "after": scatter(
            "After one round",
            f"The centroids are at {points(moved)}.",
            X,
            groups=labels,
            centres=moved,
        ),
        "table": [
            ["Point", "To the first", "To the second", "Joins"],
            *([point(x), *row, ["first", "second"][label]] for x, row, label in rows),
        ],
        "members": points(members),
        "moved": point(moved[1]),
        "answer": moved[1, axis],
        "other": moved[0, axis],
        "with_centroid": np.vstack([members, C[1]])[:, axis].mean(),
        "settled": lloyd_step(X, moved)[1][1, axis],
    }
    # Mistakes that give the same number could not each have their feedback.
    mistakes = sorted(named[name] for name in ("with_centroid", "other", "settled"))
    return named if np.diff(mistakes).min() > 0.01 else values(rng)
