"""What the browser sends: the points, and how to start clustering them."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from app.errors import Refused
from reference.adjusted_rand import adjusted_rand
from reference.arrays import Floats, Labels
from reference.lloyd import Round, cost, random_rows, rounds
from reference.seeding import kpp_seeds
from reference.standardize import mean_and_scale

MAX_POINTS = 5000
MAX_K = 10
MAX_SEED = 999_999
LARGEST = 1e15
SMALLEST = 1e-100
"""Anything nearer to zero counts as zero, so that no squared distance underflows."""

Place = tuple[float, float]
Point = tuple[float, float, float | None]
"""x, y and the true group, where that is known."""


class Start(StrEnum):
    RANDOM = "random"
    KPP = "kpp"
    MANUAL = "manual"


class Scene(Struct, frozen=True, dict=True):
    points: tuple[Point, ...]
    k: Annotated[int, Meta(ge=1, le=MAX_K)]
    start: Start = Start.RANDOM
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0
    centroids: Annotated[tuple[Place, ...], Meta(max_length=MAX_K)] = ()
    """Where a manual start is, in the points' own units."""
    standardise: bool = False

    def __post_init__(self) -> None:
        check_count(len(self.points))
        if not self.points:
            raise Refused("There are no points yet. Choose “Add points” and draw some.")
        if np.abs([*self._places, *self.centroids]).max() > LARGEST:
            raise Refused(f"The playground takes numbers up to {LARGEST:.0e}. Use larger units.")
        if self.start == Start.MANUAL and len(self.centroids) != self.k:
            raise Refused(f"A start by hand needs k = {self.k} centroids.")

    @cached_property
    def _places(self) -> Floats:
        places = np.array([point[:2] for point in self.points], dtype=float)
        return np.where(np.abs(places) < SMALLEST, 0, places)

    @cached_property
    def units(self) -> tuple[Floats, Floats]:
        """The origin and the unit, along each axis, of the space in which distances are taken."""
        return mean_and_scale(self._places) if self.standardise else (np.zeros(2), np.ones(2))

    @cached_property
    def X(self) -> Floats:
        origin, unit = self.units
        # With only two columns, NumPy is several times quicker when each is contiguous.
        return np.asfortranarray((self._places - origin) / unit)

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self.X @ [1, 1j]))

    def shown(self, C: Floats) -> list[Place]:
        """Centroids in the points' own units."""
        origin, unit = self.units
        return [(x, y) for x, y in (C * unit + origin).tolist()]

    def first_centroids(self) -> Floats:
        if self.start != Start.MANUAL:
            return self.draw(self.start, self.k, self.seed)
        origin, unit = self.units
        placed: Floats = (np.array(self.centroids) - origin) / unit
        return placed

    def draw(self, start: Start, k: int, seed: int) -> Floats:
        self.check_room(k)
        choose = kpp_seeds if start == Start.KPP else random_rows
        return choose(self.X, k, np.random.default_rng(seed))

    def check_room(self, k: int) -> None:
        if k > self.distinct:
            raise Refused(
                f"k = {k} needs {k} different points, and the data have {self.distinct}. "
                "Add points, or lower k."
            )

    def rounds(self, C: Floats) -> Iterator[Round]:
        """Until nothing moves at all, since no fixed tolerance suits data in every unit."""
        return rounds(self.X, C, tolerance=sys.float_info.min)

    def inertia(self, labels: Labels, C: Floats) -> float:
        # The mean of copies of a point can miss it by a rounding error, which a chart would show
        # as the inertia rising from 0.
        if self.distinct <= len(C) and np.allclose(self.X, C[labels], rtol=1e-12, atol=0):
            return 0.0
        return cost(self.X, labels, C)

    def sample(self, most: int) -> Labels:
        """The indices of all the points or, of too many, always the same selection."""
        return np.sort(np.random.default_rng(0).permutation(len(self.points))[:most])

    def agreement(self, labels: Labels, indices: Labels | slice = slice(None)) -> float | None:
        """The adjusted Rand index, over the points whose true group is known."""
        truth = np.array([point[2] for point in self.points], dtype=float)[indices]
        known = ~np.isnan(truth)
        groups, numbered = np.unique(truth[known], return_inverse=True)
        return adjusted_rand(numbered, labels[known]) if len(groups) > 1 else None


def check_count(points: int) -> None:
    if points > MAX_POINTS:
        raise Refused(
            f"The playground takes up to {MAX_POINTS:,} points, and this has {points:,}. "
            "Try a sample of them."
        )
