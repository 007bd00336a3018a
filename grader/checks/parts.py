"""A function's result as named parts, each with its own check."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.checks import values
from grader.checks.arrays import (
    EXACT_IN_FLOATS,
    Floats,
    as_array,
    as_numbers,
    as_objects,
    describe,
    is_integral,
    not_finite,
    wrong_shape,
)
from grader.checks.partition import same_partition

RTOL = 1e-6


class Check(StrEnum):
    CLOSE = "close"
    PARTITION = "partition"
    UP_TO_SIGN = "up_to_sign"
    AT_MOST = "at_most"
    SHAPE = "shape"
    """Finite numbers, or any text, in the expected shape. The author's own check does the rest."""


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = "result"
    check: Check = Check.CLOSE
    shape: str = ""
    """The shape in the statement's own symbols, such as `(n, k)`."""
    rtol: Annotated[float, Meta(ge=0, le=1)] = RTOL
    atol: Annotated[float, Meta(ge=0)] = 1e-9
    relative_to: Literal["entry", "largest"] = "entry"
    fixed_label: int | None = None
    never_rises: bool = False
    groups: bool = False
    """Whether it holds labels, although its check is not `partition`."""

    @property
    def counts_exactly(self) -> bool:
        """Whether large integers must be exact: not if the author has asked for more leeway."""
        return self.check is Check.CLOSE and self.rtol <= RTOL and self.atol < 1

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
    values = tuple(map(_conformed, theirs, ours, strict=True))
    return values if len(parts) > 1 else values[0]


def _conformed(returned: object, expected: object) -> object:
    array, ours = as_array(returned), as_array(expected)
    if array is None or ours is None:
        return returned
    if ours.dtype.kind == "c":
        array = array.astype(complex)
    elif (numbers := as_numbers(array)) is None:
        return returned
    elif not is_integral(expected):
        array = numbers
    elif (np.abs(numbers) < EXACT_IN_FLOATS).all():
        array = numbers.astype(int) if (numbers == numbers.round()).all() else numbers
    else:
        # As floats, such integers would lose their last digits.
        array = array if array.dtype.kind in "iu" else as_objects(returned)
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


def compare_part(part: Part, returned: object, expected: object, path: str = "") -> str | None:
    """`path` leads to these values, if they are inside a dictionary or a ragged list."""
    ours = as_array(expected)
    if ours is None:
        return _compare_structure(part, returned, expected, path)
    problem = _compare_array(part, returned, expected, ours)
    if problem and isinstance(expected, bool):
        problem = values.contrast(returned, expected)
    return _at(path, problem)


def _compare_array(part: Part, returned: object, expected: object, array: Any) -> str | None:
    theirs, ours = as_numbers(returned), as_numbers(array)
    if theirs is None or ours is None:
        return wrong_shape(returned, array) or _compare_complex(part, as_array(returned), array)
    rise = part.never_rises and theirs.ndim == 1 and values.never_rises(theirs, part.tolerance)
    if not rise and part.counts_exactly and values.has_large_integers(expected):
        problem = wrong_shape(theirs, ours) or not_finite(theirs, ours)
        if problem or (np.array_equal(theirs, ours) and np.abs(ours).max() < EXACT_IN_FLOATS):
            return problem
        return values.close_with_integers(returned, expected, part.tolerance)
    return rise or _compare_numbers(part, theirs, ours)


def _compare_complex(part: Part, returned: Any, expected: Any) -> str | None:
    """Complex numbers have no order and label nothing, so those checks ask for closeness."""
    if part.check in (Check.AT_MOST, Check.PARTITION):
        part = replace(part, check=Check.CLOSE)
    return _compare_numbers(part, returned.astype(complex), expected.astype(complex))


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


def _compare_structure(part: Part, returned: object, expected: object, path: str) -> str | None:
    """Text, dictionaries and ragged lists. Numbers inside them get the part's check."""
    returned, expected = (
        value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for value in (returned, expected)
    )
    keys: Iterable[Any]
    if isinstance(expected, dict) and isinstance(returned, dict):
        if problem := _different_members("key", returned, expected):
            return _at(path, problem)
        keys = expected
    elif isinstance(expected, tuple | list) and isinstance(returned, tuple | list):
        if len(returned) != len(expected):
            return _at(path, f"expected {describe(expected)}, but got {describe(returned)}")
        keys = range(len(expected))
    else:
        return _at(path, _compare_whole(part, returned, expected))
    problems = (compare_part(part, returned[k], expected[k], f"{path}[{k!r:.40}]") for k in keys)
    return next(filter(None, problems), None)


def _compare_whole(part: Part, returned: object, expected: object) -> str | None:
    """What has no tolerance: text, sets, `None`, and integers too large for a float."""
    if type(returned) is not type(expected):
        return f"expected {describe(expected)}, but got {describe(returned)}"
    if part.check is Check.SHAPE or returned == expected:
        return None
    if isinstance(returned, set) and isinstance(expected, set):
        return _different_members("item", returned, expected)
    return values.contrast(returned, expected)


def _different_members(noun: str, theirs: Collection[Any], ours: Collection[Any]) -> str | None:
    for members, others, fault in (ours, theirs, "missing"), (theirs, ours, "not expected"):
        if strays := [values.quoted(member) for member in members if member not in others]:
            return f"the {noun} {min(strays)} is {fault}"
    return None


def _at(path: str, problem: str | None) -> str | None:
    return f"at `{path}`, {problem}" if path and problem else problem
