"""An axis: a range of values, with round numbers to mark along it."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Floats

LARGEST = 1e150
"""Beyond this, arithmetic on a range could overflow."""


def drawable(values: ArrayLike) -> Floats:
    """The values as floats, with NaN for each that has no place on an axis."""
    numbers = np.asarray(values, dtype=float)
    return np.where(np.abs(numbers) <= LARGEST, numbers, np.nan)


def number(value: float, digits: int = 3) -> str:
    """A value to so many significant digits, with every digit of a moderate whole part."""
    written = f"{value:,.0f}" if 10**digits <= abs(value) + 0.5 < 1e7 else f"{value:,.{digits}g}"
    return written.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    whole: bool = False
    """Whether only whole numbers make sense as ticks."""

    @classmethod
    def around(cls, values: Floats, *, from_zero: bool = False, whole: bool = False) -> Self:
        """An axis that holds the values with a little room to spare. It ignores NaN."""
        known = values[~np.isnan(values)]
        if from_zero or not known.size:
            known = np.append(known, 0)
        low, high = float(known.min()), float(known.max())
        size = max(abs(low), abs(high))
        if high - low <= max(size * 1e-12, 1 / LARGEST):
            room = max(size / 10, 1)
        else:
            room = (high - low) * 0.06
        return cls(low if from_zero and low == 0 else low - room, high + room, whole)

    @property
    def span(self) -> float:
        return self.high - self.low

    def widened(self, span: float) -> Axis:
        extra = (span - self.span) / 2
        return Axis(self.low - extra, self.high + extra)

    def share(self, values: ArrayLike) -> Floats:
        """How far along each value lies, from 0 to 1."""
        shares: Floats = (np.asarray(values, dtype=float) - self.low) / self.span
        return shares

    def ticks(self, most: int = 7) -> list[tuple[float, str]]:
        """Multiples of 1, 2 or 5 times a power of ten, each with its label."""
        least = max(self.span / most, 1 if self.whole else 0)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        digits = max(3, math.ceil(math.log10(max(-self.low, self.high) / power)) + 1)
        multiples = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        comma = "," if max(-self.low, self.high) >= 10_000 else ""  # They may be years.
        return [(i * step, number(i * step, digits).replace(",", comma)) for i in multiples]
