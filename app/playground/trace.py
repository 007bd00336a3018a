"""A run of k-means as the steps that the browser animates."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

import numpy as np
from msgspec import Struct

from app.playground.scene import Place, Scene, Start
from reference.arrays import Floats, Labels
from reference.lloyd import MAX_ROUNDS, Round
from reference.seeding import kpp_weights


class Phase(StrEnum):
    START = "start"
    ASSIGN = "assign"
    UPDATE = "update"


class Step(Struct, frozen=True, omit_defaults=True):
    phase: Phase
    title: str
    story: str
    centroids: list[Place]
    labels: str = ""
    """A digit for each point. An update keeps the labels of the step before it."""
    inertia: float | None = None
    weights: list[float] = []
    """Each point's chance of being the next k-means++ centroid, relative to the likeliest."""


class Trace(Struct, frozen=True):
    steps: list[Step]
    unit: list[float]
    """The lengths along x and along y that count as equally far."""
    agreement: float | None = None


def trace(scene: Scene) -> Trace:
    first = scene.first_centroids()
    run = list(scene.rounds(first))
    steps = [*_starting(scene, first), *steps_of(scene, run)]
    return Trace(steps, scene.units[1].tolist(), scene.agreement(run[-1].labels))


def steps_of(scene: Scene, run: Iterable[Round]) -> Iterator[Step]:
    earlier = None
    for number, (before, labels, after) in enumerate(run, start=1):
        yield Step(
            Phase.ASSIGN,
            f"Round {number}: assign",
            _assignment_story(earlier, labels),
            scene.shown(before),
            labels=(labels + ord("0")).astype(np.uint8).tobytes().decode(),
            inertia=scene.inertia(labels, before),
        )
        settled = np.array_equal(before, after)
        yield Step(
            Phase.UPDATE,
            f"Converged in round {number}" if settled else f"Round {number}: update",
            _update_story(number, settled, any_empty=len(np.unique(labels)) < len(after)),
            scene.shown(after),
            inertia=scene.inertia(labels, after),
        )
        earlier = labels


def _starting(scene: Scene, C: Floats) -> Iterator[Step]:
    if scene.start == Start.KPP:
        for count in range(1, len(C)):
            weights = kpp_weights(scene.X, C[:count])
            yield Step(
                Phase.START,
                f"Seeding: {count} of {len(C)}",
                "The larger a point, the likelier it is to be drawn next: its chance grows with "
                "its squared distance from the nearest centroid.",
                scene.shown(C[:count]),
                weights=(weights / weights.max()).round(3).tolist(),
            )
    story = {
        Start.RANDOM: "The centroids start on points chosen at random.",
        Start.KPP: "k-means++ has drawn every centroid.",
        Start.MANUAL: "The centroids start where they were placed.",
    }[scene.start]
    yield Step(Phase.START, "Start", f"{story} Press Play, or drag one elsewhere.", scene.shown(C))


def _assignment_story(earlier: Labels | None, labels: Labels) -> str:
    if earlier is None:
        return "Each point joins its nearest centroid: the one whose region it lies in."
    changed = int((earlier != labels).sum())
    if changed == 0:
        return "No point changes cluster."
    if changed == 1:
        return "1 point is now nearer to another centroid, and changes cluster."
    return f"{changed:,} points are now nearer to another centroid, and change cluster."


def _update_story(number: int, settled: bool, any_empty: bool) -> str:
    if settled:
        story = "Every centroid is already at the mean of its points, so nothing can change again."
    elif number == MAX_ROUNDS:
        story = f"The run stops here, at the limit of {MAX_ROUNDS} rounds."
    else:
        story = "Each centroid moves to the mean of its points."
    return f"{story} A centroid with no points stays where it is." if any_empty else story
