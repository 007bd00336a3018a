"""Counts the results of a random function against their exact probabilities."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from grader.checks.arrays import Floats, as_numbers
from grader.checks.parts import Part, compare_part
from grader.code.built import Chances
from grader.sandbox import decode, encode

_SAME = Part(rtol=1e-9, atol=0, relative_to="largest")


def key(value: object) -> bytes:
    """Equal for a list, a tuple and an array of the same numbers."""
    numbers = as_numbers(value)
    return bytes(encode(value if numbers is None else np.array(numbers, order="C")))


def merged(weighted: Iterable[tuple[Any, float]]) -> Chances:
    totals: dict[bytes, float] = {}
    for value, weight in weighted:
        found = key(value)
        totals[found] = totals.get(found, 0) + weight
    whole = sum(totals.values())
    ordered = sorted(totals.items(), key=lambda item: -item[1])
    return tuple((value, weight / whole) for value, weight in ordered if weight)


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[bytes] = Counter()

    def add(self, draws: list[Any]) -> None:
        """Takes the result of `Child.repeat`, in which equal values are one object."""
        values = {id(draw): draw for draw in draws}
        for identity, count in Counter(map(id, draws)).items():
            self.counts[key(values[identity])] += count

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def draws(self) -> list[Any]:
        return [value for found, n in self.counts.items() for value in [decode(found)] * n]

    def against(self, chances: Chances) -> tuple[Floats, Floats]:
        """Counts and probabilities by outcome. The last outcome is all the impossible ones."""
        places = {value: place for place, (value, _) in enumerate(chances)}
        counts = np.zeros(len(chances) + 1)
        misses = 0
        for found, count in self.counts.most_common():
            # Searching is slow, and a few impossible results settle the matter.
            place = places.get(found, -1 if misses > 8 else None)
            place = _search(found, chances) if place is None else place
            misses += place < 0
            counts[place] += count
        return counts, np.array([*(probability for _, probability in chances), 0])


def _search(found: bytes, chances: Chances) -> int:
    """The outcome that a result equals but for rounding, or -1."""
    value = decode(found)
    candidates: Iterable[int] = range(len(chances))
    if isinstance(value, np.ndarray) and (stacked := _stacked(chances)) is not None:
        if stacked.shape[1:] != value.shape:
            return -1
        with np.errstate(all="ignore"):
            gaps = np.abs(stacked - value).reshape(len(chances), -1).sum(axis=1)
        candidates = [int(gaps.argmin())]
    matches = (i for i in candidates if not compare_part(_SAME, value, decode(chances[i][0])))
    return next(matches, -1)


@lru_cache(maxsize=256)
def _stacked(chances: Chances) -> Floats | None:
    """All the outcomes as one array, if they are finite numbers of one shape."""
    stacked = as_numbers([decode(value) for value, _ in chances])
    return stacked if stacked is not None and stacked.size and np.isfinite(stacked).all() else None
