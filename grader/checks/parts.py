"""A function's result as named parts, each with its own check."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct

from grader.checks import values
from grader.checks.arrays import Floats, as_numbers, describe, not_finite, wrong_shape
from grader.checks.partition import same_partition


class Check(StrEnum):
    CLOSE = "close"
    PARTITION = "partition"
    UP_TO_SIGN = "up_to_sign"
    AT_MOST = "at_most"
    SHAPE = "shape"
    """Finite numbers in the expected shape. The author's own check does the rest."""


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = "result"
    check: Check = Check.CLOSE
    shape: str = ""
    """The shape in the statement's own symbols, such as `(n, k)`."""
    rtol: Annotated[float, Meta(ge=0, le=1)] = 1e-6
    atol: Annotated[float, Meta(ge=0)] = 1e-9
    relative_to: Literal["entry", "largest"] = "entry"
    fixed_label: int | None = None
    never_rises: bool = False
    groups: bool = False
    """Whether it holds labels, although its check is not `partition`."""

    @property
    def tolerance(self) -> values.Tolerance:
        return values.Tolerance(self.rtol, self.atol, self.relative_to == "largest")


def split(result: object, parts: Sequence[Part]) -> Sequence[Any] | None:
    """The value of each part, or `None` if the result does not have that many."""
    if len(parts) == 1:
        return [result]
    return result if isinstance(result, tuple | list) and len(result) == len(parts) else None


def conformed(parts: Sequence[Part], returned: object, expected: object) -> Any:
    """The result in the reference's types, so that an author's code meets no lists for arrays."""
    theirs, ours = split(returned, parts), split(expected, parts)
    if theirs is None or ours is None:
        return returned
    values = tuple(map(_conformed, theirs, ours))
    return values if len(parts) > 1 else values[0]


def _conformed(returned: object, expected: object) -> object:
    numbers = as_numbers(returned)
    if numbers is None or as_numbers(expected) is None:
        return returned
    whole = (numbers == numbers.round()).all() and (np.abs(numbers) < 2**53).all()
    kind = np.asarray(expected).dtype.kind
    array = numbers.astype(int) if whole and kind in "iu" else numbers
    return array if array.ndim else array.item()


def compare(parts: Sequence[Part], returned: object, expected: object) -> str | None:
    """A sentence on the first part that is wrong."""
    theirs, ours = split(returned, parts), split(expected, parts)
    if theirs is None or ours is None:
        names = ", ".join(part.name for part in parts)
        return f"Expected {len(parts)} values, `({names})`, but got {describe(returned)}."
    for part, their_value, our_value in zip(parts, theirs, ours, strict=True):
        if problem := compare_part(part, their_value, our_value):
            if len(parts) > 1:
                return f"In `{part.name}`, {problem}."
            return f"{problem[0].upper()}{problem[1:]}."
    return None


def compare_part(part: Part, returned: object, expected: object) -> str | None:
    ours = as_numbers(expected)
    if ours is None:
        return _compare_structure(part, returned, expected)
    theirs = as_numbers(returned)
    if part.never_rises and theirs is not None and theirs.ndim == 1:
        return values.never_rises(theirs, part.tolerance) or _compare_numbers(part, theirs, ours)
    if theirs is None:
        return wrong_shape(returned, ours)
    if _large_integers(returned, expected) and part.check is Check.CLOSE:
        return None if returned == expected else f"expected {expected}, but got {returned}"
    return _compare_numbers(part, theirs, ours)


def _large_integers(returned: object, expected: object) -> bool:
    """Whether these are counts so large that a tolerance would let a wrong one through."""
    return isinstance(returned, int) and isinstance(expected, int) and abs(expected) > 1000


def _compare_numbers(part: Part, returned: Floats, expected: Floats) -> str | None:
    if returned.shape != expected.shape:
        return wrong_shape(returned, expected)
    if returned.tobytes() == expected.tobytes():
        return None
    if problem := not_finite(returned, expected):
        return problem
    match part.check:
        case Check.CLOSE:
            return values.close(returned, expected, part.tolerance)
        case Check.PARTITION:
            return same_partition(returned, expected, part.fixed_label)
        case Check.UP_TO_SIGN:
            return values.up_to_sign(returned, expected, part.tolerance)
        case Check.AT_MOST:
            return values.at_most(returned, expected, part.tolerance)
        case Check.SHAPE:
            return None


def _compare_structure(part: Part, returned: object, expected: object) -> str | None:
    """Text, dictionaries and ragged lists. Numbers inside them get the part's check."""
    returned, expected = (
        value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for value in (returned, expected)
    )
    if isinstance(expected, dict) and isinstance(returned, dict):
        if returned.keys() != expected.keys():
            return "the dictionary does not have the expected keys"
        pairs = [(returned[key], expected[key]) for key in expected]
    elif isinstance(expected, tuple | list) and isinstance(returned, tuple | list):
        if len(returned) != len(expected):
            return f"expected {describe(expected)}, but got {describe(returned)}"
        pairs = list(zip(returned, expected, strict=True))
    elif type(returned) is type(expected) and returned == expected:
        return None
    else:
        return "the value differs from the expected one"
    return next(filter(None, (compare_part(part, *pair) for pair in pairs)), None)
