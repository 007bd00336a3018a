"""Facts about the sizes of inputs that tell the failing ones from the passing ones."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from grader.checks.arrays import as_numbers

Sizes = Mapping[str, int]
"""The lengths of an input's axes, and its integer arguments, by how they are written in Python."""

LEAST_EXAMPLES = 3
_SIGNS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}


def separating(failing: Sequence[Sizes], passing: Sequence[Sizes]) -> str | None:
    """A comparison that holds for every failing input, and for no passing one."""
    if min(len(failing), len(passing)) < LEAST_EXAMPLES:
        return None
    every = [*failing, *passing]
    wanted = [True] * len(failing) + [False] * len(passing)
    return next((text for text, truths in _comparisons(every) if truths == wanted), None)


def _comparisons(every: Sequence[Sizes]) -> Iterator[tuple[str, list[bool]]]:
    names = [name for name in every[0] if all(name in sizes for sizes in every)]
    for sign, holds in _SIGNS.items():
        for name in names:
            for number in (0, 1, 2):
                yield f"{name} {sign} {number}", [holds(sizes[name], number) for sizes in every]
        for left, right in combinations(names, 2):
            yield f"{left} {sign} {right}", [holds(sizes[left], sizes[right]) for sizes in every]


def shape_formula(values: Sequence[object], lengths: Sequence[Sizes]) -> str | None:
    """The shape of every value, written with the names of the `lengths` that go with each."""
    arrays = [array for value in values if (array := as_numbers(value)) is not None]
    if len(arrays) < len(values) or len({array.ndim for array in arrays}) > 1:
        return None
    axes = []
    for axis in range(arrays[0].ndim):
        pairs = list(zip(arrays, lengths, strict=True))
        names = [n for n in lengths[0] if all(a.shape[axis] == own.get(n) for a, own in pairs)]
        if not names:
            return None
        axes.append(names[0])
    return f"({', '.join(axes)}{',' * (len(axes) == 1)})"
