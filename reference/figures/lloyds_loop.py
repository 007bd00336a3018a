"""Lloyd's loop: the six points, a round at a time."""

from reference.arrays import Floats
from reference.datasets import six_points, six_points_start
from reference.distances import sqdist
from reference.figures.pictures import Values, bars, listed, point, points, scatter
from reference.lloyd import Round, cost, rounds


def values() -> Values:
    X, _ = six_points()
    run = list(rounds(X, six_points_start()))
    first, second, last = run
    costs = [cost(X, step.labels, C) for step in run for C in (step.before, step.after)]
    halves = [f"{half} {i}" for i in range(1, len(run) + 1) for half in ("Assign", "Update")]
    [stray] = X[first.labels != second.labels]
    return {
        "points": points(X),
        "start": points(first.before),
        "first_update": points(first.after),
        "second_update": points(second.after),
        "stray": point(stray),
        "distances": _distances(X, first),
        "residuals": sqdist(X, last.after).min(axis=1)[last.labels == 0],
        "inertia": costs[-1],
        "half_inertia": costs[-1] / 2,
        "assign_1": _picture("Round 1: assign", X, first, first.before),
        "update_1": _picture("Round 1: update", X, first, first.after),
        "assign_2": _picture("Round 2: assign", X, second, second.before),
        "update_2": _picture("Round 2: update", X, second, second.after),
        "descent": bars(
            "Inertia after each half of each round",
            f"Inertia falls and then stays level: {listed(costs, '.4g')}.",
            halves,
            {"Inertia": costs},
            ("", "Inertia"),
        ),
    }


def _distances(X: Floats, step: Round) -> list[list[str]]:
    names = [point(centroid) for centroid in step.before]
    rows = zip(X, sqdist(X, step.before), step.labels, strict=True)
    return [
        ["Point", *(f"To {name}" for name in names), "Joins"],
        *([point(x), *(f"{d:g}" for d in row), names[label]] for x, row, label in rows),
    ]


def _picture(title: str, X: Floats, step: Round, C: Floats) -> Values:
    owners = (
        f"The centroid at {point(c)} has {points(X[step.labels == j])}." for j, c in enumerate(C)
    )
    return scatter(
        f"{title} (inertia {cost(X, step.labels, C):.4g})",
        " ".join(owners),
        X,
        groups=step.labels,
        centres=C,
    )
