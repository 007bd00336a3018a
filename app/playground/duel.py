"""A learner's rounds of k-means beside the reference's, up to the first step where they part."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from app.playground.scene import LARGEST, Scene
from app.playground.trace import Phase, Step, Trace, steps_of
from app.plots.axis import number
from grader.checks.arrays import as_numbers, counted, describe, wrong_shape
from reference.arrays import Floats, Labels
from reference.distances import sqdist
from reference.lloyd import Round


class Duel(Struct, frozen=True):
    learner: Trace
    reference: Trace
    agreed: int
    """How many rounds were the same on both sides."""
    parting: str = ""
    """How the next round differs, if it does."""
    marked: tuple[int, ...] = ()
    """The points that were assigned differently."""
    astray: tuple[int, ...] = ()
    """The centroids that moved differently."""


@dataclass(frozen=True)
class _Difference:
    words: str
    marked: tuple[int, ...] = ()
    astray: tuple[int, ...] = ()


def duel(scene: Scene, run: Sequence[Round], returned: Sequence[object]) -> Duel:
    """`returned` is what the learner's code gave when each round of `run` began."""
    theirs: list[Round] = []
    agreed, difference = 0, None
    for expected, value in zip(run, returned, strict=False):
        try:
            labels, after = _read(value, expected)
        except ValueError as error:
            difference = _Difference(str(error))
            break
        drawable = (np.abs(after) <= 10 * LARGEST).all(axis=1, keepdims=True)
        theirs.append(Round(expected.before, labels, np.where(drawable, after, expected.before)))
        difference = _assigned(scene.X, expected, labels) or _moved(
            scene.X, expected, labels, after
        )
        if difference:
            break
        agreed += 1

    difference = difference or _Difference("")
    start = Step(Phase.START, "Start", "", scene.shown(run[0].before))
    length = 1 + 2 * len(theirs) - bool(difference.marked)
    learner, reference = (
        Trace([start, *steps_of(scene, side)][:length], scene.units[1].tolist())
        for side in (theirs, run)
    )
    return Duel(learner, reference, agreed, difference.words, difference.marked, difference.astray)


def _read(value: object, expected: Round) -> tuple[Labels, Floats]:
    """Raises `ValueError`, in words for the learner, if there is nothing that can be drawn."""
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise ValueError(f"Return the pair `labels, centroids`. Yours is {describe(value)}.")
    labels, after = map(as_numbers, value)
    if (problem := wrong_shape(value[0], expected.labels.astype(float))) or labels is None:
        raise ValueError(f"For the labels, {problem}.")
    if (problem := wrong_shape(value[1], expected.after)) or after is None:
        raise ValueError(f"For the centroids, {problem}.")
    strays = labels[~np.isin(labels, range(len(after)))]
    if strays.size:
        raise ValueError(
            f"A label is a row of `C`, from 0 to {len(after) - 1}. One of yours is {strays[0]:g}."
        )
    return labels.astype(np.intp), after


def _assigned(X: Floats, expected: Round, labels: Labels) -> _Difference | None:
    distances = sqdist(X, expected.before)
    # A tie may go either way, and so may one that only rounding breaks. Far from the origin, the
    # allowance for rounding must stay small beside the data, or every assignment would be a tie.
    rounding = np.minimum(1e-12 * (X**2).sum(axis=1), 1e-6 * (np.ptp(X, axis=0) ** 2).sum())
    slack = rounding + 1e-12 * distances.min(axis=1)
    wrong = np.flatnonzero(distances[np.arange(len(X)), labels] > distances.min(axis=1) + slack)
    if not wrong.size:
        return None
    i = wrong[0]
    got, nearest = labels[i], expected.labels[i]
    return _Difference(
        f"The assignment differs for {counted(len(wrong), 'point')}, ringed below. "
        f"You gave `X[{i}]` to centroid {got}, at a squared distance of "
        f"{number(distances[i, got], 5)}, but centroid {nearest} is at "
        f"{number(distances[i, nearest], 5)}.",
        marked=tuple(wrong.tolist()),
    )


def _moved(X: Floats, expected: Round, labels: Labels, after: Floats) -> _Difference | None:
    # The means are of the learner's own clusters, which ties can make differ from the reference's.
    members = [X[labels == j] for j in range(len(after))]
    right = np.array(
        [own.mean(axis=0) if len(own) else expected.before[j] for j, own in enumerate(members)]
    )
    slack = 1e-6 * np.ptp(X, axis=0) + 1e-12 * np.abs(right)
    close = np.abs(after - right) <= slack
    astray = np.flatnonzero(~close.all(axis=1)).tolist()
    if not astray:
        return None
    j = astray[0]
    given, wanted = _place(after[j], slack[j]), _place(right[j], slack[j])
    if len(members[j]):
        reason = f"the mean of its {counted(len(members[j]), 'point')} is {wanted}"
    else:
        reason = f"it has no points, so it should stay at {wanted}"
    return _Difference(
        f"The labels agree, but the update differs for {counted(len(astray), 'centroid')}, "
        f"ringed below. You put centroid {j} at {given}, but {reason}.",
        astray=tuple(astray),
    )


def _place(place: Floats, slack: Floats) -> str:
    """With just enough digits that places more than `slack` apart never read the same."""
    x, y = (
        round(value, -math.floor(math.log10(least))) if least else value
        for value, least in zip(place.tolist(), slack.tolist(), strict=True)
    )
    return f"({x:z.15g}, {y:z.15g})"
