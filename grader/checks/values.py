"""Numbers within a tolerance, and sequences that never rise."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.checks.arrays import Floats, as_objects

EXACT_ABOVE = 1000
"""A tolerance would let a wrong count through, if it were large enough."""


class Tolerance(NamedTuple):
    relative: float
    absolute: float
    of_largest: bool = False
    """Whether `relative` is a share of the largest expected entry, and not of each one."""

    def allowed(self, expected: Floats) -> Floats | float:
        size = np.abs(expected)
        if not (largest := size.max(initial=0)) < np.inf:
            return self.allowed(np.where(np.isfinite(expected), expected, 0))
        return self.absolute + self.relative * (largest if self.of_largest else size)


def differing(returned: Floats, expected: Floats, tolerance: Tolerance) -> NDArray[np.bool_]:
    with np.errstate(all="ignore"):
        wrong = ~(np.abs(returned - expected) <= tolerance.allowed(expected))
    if wrong.any():
        wrong &= (returned != expected) & ~(np.isnan(returned) & np.isnan(expected))
    return wrong


def close(returned: Floats, expected: Floats, tolerance: Tolerance) -> str | None:
    return _first_difference(differing(returned, expected, tolerance), returned, expected)


def has_large_integers(value: Any) -> bool:
    if isinstance(value, list | tuple):
        types = set(map(type, value))
        if types <= {int, float}:
            return int in types and any(abs(x) > EXACT_ABOVE and type(x) is int for x in value)
        return any(map(has_large_integers, value))
    if isinstance(value, np.ndarray | np.generic):
        array: NDArray[Any] = np.asarray(value)
        return array.dtype.kind in "iu" and bool(np.abs(array).max(initial=0) > EXACT_ABOVE)
    return type(value) is int and abs(value) > EXACT_ABOVE


def close_with_integers(returned: object, expected: object, tolerance: Tolerance) -> str | None:
    """Like `close`, but a large expected integer must also be the nearest to what was returned."""
    theirs, ours = as_objects(returned), as_objects(expected)
    missed = [
        has_large_integers(right) and round(found.real) != right
        for found, right in zip(theirs.flat, ours.flat, strict=True)
    ]
    wrong = differing(theirs.astype(complex).real, ours.astype(complex).real, tolerance)
    return _first_difference(wrong | np.reshape(missed, ours.shape), theirs, ours)


def _first_difference(
    wrong: NDArray[np.bool_], returned: NDArray[Any], expected: NDArray[Any]
) -> str | None:
    if not wrong.any():
        return None
    place = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
    contrast = _contrast(returned[place], expected[place])
    if not place:
        return contrast
    count = np.count_nonzero(wrong)
    verb = "differs" if count == 1 else "differ"
    return f"{count:,} of {wrong.size:,} entries {verb}; at {list(place)}, {contrast}"


def up_to_sign(returned: Floats, expected: Floats, tolerance: Tolerance) -> str | None:
    """Each column may be negated as a whole, and so may a vector."""
    return close(align_signs(returned, expected), expected, tolerance)


def align_signs(returned: Floats, expected: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return np.where((returned * expected.conj()).real.sum(axis=0) < 0, -returned, returned)


def at_most(returned: Floats, expected: Floats, tolerance: Tolerance) -> str | None:
    """A cost that may be lower than the reference's, but higher only within the tolerance."""
    return close(np.maximum(returned, expected), expected, tolerance)


def never_rises(returned: Floats, tolerance: Tolerance) -> str | None:
    with np.errstate(all="ignore"):
        rises = np.flatnonzero(np.diff(returned) > tolerance.allowed(returned[:-1]))
    if not rises.size:
        return None
    step = rises[0]
    return (
        f"the values must never rise, but go from {returned[step]:.8g} at [{step}] "
        f"to {returned[step + 1]:.8g} at [{step + 1}]"
    )


def _contrast(returned: complex, expected: complex) -> str:
    if isinstance(expected, int):
        return contrast(returned, expected)
    digits = 6 if f"{returned:.4g}" != f"{expected:.4g}" else 12
    return f"expected {expected + 0.0:.{digits}g}, but got {returned + 0.0:.{digits}g}"


def contrast(returned: object, expected: object) -> str:
    """For two values that must be equal."""
    return f"expected {quoted(expected)}, but got {quoted(returned)}"


def quoted(value: object) -> str:
    text = repr(value)
    if len(text) > 60:
        text = f"{text[:35]}…{text[-20:]}"
    return text if type(value) in (int, float) or "`" in text else f"`{text}`"
