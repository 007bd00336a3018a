"""Pictures of how a result differs from the expected one."""

from typing import Any

import numpy as np

from grader.checks.arrays import Floats, as_numbers
from grader.checks.partition import rename
from grader.checks.parts import Check, Part, compare_part, split
from grader.checks.values import align_signs
from grader.code.built import Built, Chances
from grader.code.display import show
from grader.code.program import Flaw, Result
from grader.code.sampling import Tally
from grader.pictures import Bars, HeatMap, Lines, Picture, Scatter, Series
from grader.sandbox import decode

MAX_POINTS = 2000
MAX_SIDE = 40
MAX_BARS = 12
_LARGEST = 1e100


def pictures(built: Built, result: Result) -> tuple[Picture, ...]:
    if result.tally:
        return (_frequencies(result.tally, result.trial.chances),)
    parts = built.settings.returns
    theirs, ours = split(result.outcome.value, parts), split(result.trial.value, parts)
    if result.flaw is not Flaw.VALUE or result.trial.raises or theirs is None or ours is None:
        return ()
    return tuple(
        picture
        for part, returned, expected in zip(parts, theirs, ours, strict=True)
        if part.groups or compare_part(part, returned, expected)
        for picture in _part(part, as_numbers(returned), as_numbers(expected), result.trial.inputs)
    )


def _part(
    part: Part, theirs: Floats | None, ours: Floats | None, inputs: list[Any]
) -> list[Picture]:
    if theirs is None or ours is None or not (theirs.size and ours.size):
        return []
    drawable = (np.abs(theirs) < _LARGEST).all() and (np.abs(ours) < _LARGEST).all()
    if part.never_rises and theirs.ndim == ours.ndim == 1 and drawable:
        return [_curves(part, theirs[:MAX_POINTS], ours[:MAX_POINTS])]
    if theirs.shape != ours.shape:
        return []
    if part.check is Check.PARTITION or part.groups:
        if ours.ndim != 1 or not drawable:
            return []
        return _clusters(
            theirs if part.check is Check.CLOSE else rename(theirs, ours), ours, inputs
        )
    if part.check is Check.UP_TO_SIGN:
        theirs = align_signs(theirs, ours)
    return [_errors(part, theirs, ours)] if ours.ndim == 2 and ours.size > 1 else []


def _errors(part: Part, theirs: Floats, ours: Floats) -> HeatMap:
    with np.errstate(all="ignore"):
        errors = (theirs - ours)[:MAX_SIDE, :MAX_SIDE]
    row, column = np.unravel_index(np.abs(errors).argmax(), errors.shape)
    corner = f", first {MAX_SIDE} rows and columns" if errors.shape != ours.shape else ""
    return HeatMap(
        title=f"Your {part.name} minus the expected{corner}",
        alt=f"The largest error is {errors[row, column]:.4g}, in row {row}, column {column}.",
        x_label="column",
        y_label="row",
        rows=tuple(tuple(e if abs(e) < _LARGEST else None for e in r) for r in errors.tolist()),
    )


def _clusters(theirs: Floats, ours: Floats, inputs: list[Any]) -> list[Picture]:
    arrays = (as_numbers(value) for value in inputs)
    X = next((a for a in arrays if a is not None and a.ndim == 2 and len(a) == len(ours)), None)
    if X is None or len(X) > MAX_POINTS or X.shape[1] > 2:
        return []
    points = tuple((row[0], row[1]) for row in np.column_stack([X, np.zeros(len(X))]).tolist())
    marked = tuple(np.flatnonzero(theirs != ours).tolist())
    if not marked:
        return []
    names = np.unique(np.append(ours, theirs))
    return [
        Scatter(
            title=title,
            alt=f"{len(X)} points in {len(np.unique(labels))} groups. The {len(marked)} points on "
            "which the two groupings differ are marked.",
            points=points,
            groups=tuple((np.searchsorted(names, labels) - (names < 0).sum()).tolist()),
            marked=marked,
        )
        for title, labels in (("Your groups", theirs), ("Expected groups", ours))
    ]


def _curves(part: Part, theirs: Floats, ours: Floats) -> Lines:
    steps = max(len(theirs), len(ours))
    return Lines(
        title=f"Your {part.name} beside the expected",
        alt=f"Yours goes from {theirs[0]:.6g} to {theirs[-1]:.6g} in {len(theirs)} values, and the "
        f"expected from {ours[0]:.6g} to {ours[-1]:.6g} in {len(ours)}.",
        x_label="step",
        y_label=part.name,
        x=tuple(map(float, range(steps))),
        # The shorter curve is held at its last value.
        series=tuple(
            Series(name, tuple(np.pad(values, (0, steps - len(values)), "edge").tolist()))
            for name, values in (("yours", theirs), ("expected", ours))
        ),
    )


def _frequencies(tally: Tally, chances: Chances) -> Bars:
    counts, expected = tally.against(chances)
    observed = counts / counts.sum()
    names = [" ".join(show(decode(value), 3).split()) for value, _ in chances] + ["anything else"]
    by_gap = [i for i in np.argsort(-np.abs(observed - expected)) if observed[i] or expected[i]]
    drawn, worst = sorted(by_gap[:MAX_BARS]), by_gap[0]
    return Bars(
        title=f"How often each result came up in {tally.total:,} calls",
        alt=f"The largest gap is for {names[worst]}, which came up {observed[worst]:.0%} of the "
        f"time and should come up {expected[worst]:.0%} of the time.",
        y_label="share of calls",
        categories=tuple(names[i] for i in drawn),
        series=(
            Series("yours", tuple(observed[drawn].tolist())),
            Series("expected", tuple(expected[drawn].tolist())),
        ),
    )
