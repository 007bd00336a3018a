"""Simple relations between wrong answers and right ones, which hold in any subject."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from grader.checks.arrays import Floats
from grader.checks.values import Tolerance, differing

Pairs = Sequence[tuple[Floats, Floats]]
"""Returned and expected arrays, for every input on which the answer was wrong."""

_EXACTLY = Tolerance(1e-9, 1e-12, of_largest=True)
_SINGLE_PRECISION = Tolerance(1e-5, 0, of_largest=True)


class Relation(NamedTuple):
    id: str
    text: str
    """Completes “Your result …”."""


_TRANSFORMS: dict[Relation, Callable[[Floats], Floats]] = {
    Relation("transposed", "is transposed: its rows and columns are swapped"): np.transpose,
    Relation("flattened", "has the right values, but flattened into one dimension"): np.ravel,
    Relation("squeezed", "loses an axis whenever that axis has length 1"): np.squeeze,
    Relation("negated", "has the opposite sign"): np.negative,
    Relation("squared", "is the square of the right answer"): np.square,
    Relation("square_root", "is the square root of the right answer"): np.sqrt,
    Relation("absolute", "is the absolute value of the right answer"): np.abs,
    Relation("truncated", "has lost its fractions, as when it is stored in integers"): np.trunc,
    Relation("reversed", "is in reverse order"): np.flip,
    Relation("sorted", "has the right values, but sorted"): np.sort,
    **{
        Relation("rounded", f"is rounded to {digits} decimal places"): (
            lambda expected, digits=digits: np.round(expected, digits)
        )
        for digits in range(11)
    },
}


def relation(pairs: Pairs) -> Relation | None:
    """The first relation that holds for every pair, given enough values to rule out chance."""
    if len({value for theirs, _ in pairs for value in theirs.ravel()[:9].tolist()}) < 3:
        return None
    with np.errstate(all="ignore"):
        # Large integers can be wrong by too little to see here, and would fit any idle transform.
        if all(_equal(theirs, ours, np.asarray) for theirs, ours in pairs):
            return None
        for found, transform in _TRANSFORMS.items():
            if all(_equal(theirs, ours, transform) for theirs, ours in pairs):
                return found
        return _reshaped(pairs) or _affine(pairs)


def _equal(theirs: Floats, ours: Floats, transform: Callable[[Floats], Floats]) -> bool:
    if transform in (np.sort, np.ravel) and not ours.ndim:
        return False
    changed = np.asarray(transform(ours))
    # A root magnifies rounding errors near zero.
    tolerance = Tolerance(1e-6, 1e-9, of_largest=True) if transform is np.sqrt else _EXACTLY
    return theirs.shape == changed.shape and not differing(theirs, changed, tolerance).any()


def _reshaped(pairs: Pairs) -> Relation | None:
    if all(
        theirs.shape != ours.shape and _equal(theirs.ravel(), ours.ravel(), np.ravel)
        for theirs, ours in pairs
    ):
        return Relation("reshaped", "has the right values, but in the wrong shape")
    return None


def _affine(pairs: Pairs) -> Relation | None:
    if any(theirs.shape != ours.shape or not np.isfinite(theirs).all() for theirs, ours in pairs):
        return None
    near = not any(differing(theirs, ours, _SINGLE_PRECISION).any() for theirs, ours in pairs)
    # A large count that is off by one is near too, but not for want of precision.
    if near and any((side != np.round(side)).any() for pair in pairs for side in pair):
        return Relation(
            "imprecise",
            "is very close, but not close enough. Look for rounding, `float32`, or a small "
            "constant added to avoid zero",
        )
    theirs, ours = (side.ravel() for side in max(pairs, key=lambda pair: np.abs(pair[1]).sum()))
    top = np.abs(ours).argmax()
    factor, offset = theirs[top] / ours[top], theirs[top] - ours[top]
    if not near and all(_equal(*pair, lambda right: right * factor) for pair in pairs):
        return Relation("constant_factor", f"is {factor:.6g} times the right answer")
    if all(_equal(theirs, ours, lambda right: right + offset) for theirs, ours in pairs):
        return Relation("constant_offset", f"is off by {offset:+.6g}")
    return None
