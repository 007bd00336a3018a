"""Plain values as arrays of numbers, and the words for what they are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

EXACT_IN_FLOATS = 2**53
"""A float can hold every integer below this."""


def as_numbers(value: object) -> Floats | None:
    """Lists, tuples and scalars count as arrays. `None` if the value is not all real numbers."""
    array = as_array(value)
    if array is None or (array.dtype.kind == "c" and array.imag.any()):
        return None
    return array.real.astype(np.float64, copy=False)


def as_array(value: object) -> NDArray[Any] | None:
    """Numbers in their own type, which can be complex. Integers beyond 64 bits become floats."""
    # NumPy would pad every item to the length of the longest string, which can take gigabytes.
    if not _numeric(value):
        return None
    try:
        array = np.asarray(value)
        return array.astype(np.float64) if array.dtype.kind == "O" else array
    except ValueError, TypeError, OverflowError:
        return None


def as_objects(value: object) -> NDArray[Any]:
    """An array of Python's own numbers, in which an integer keeps all its digits."""

    def listed(item: object) -> object:
        if isinstance(item, list | tuple):
            return list(map(listed, item))
        return item.tolist() if isinstance(item, np.ndarray | np.generic) else item

    return np.array(listed(value), object)


def is_integral(value: object) -> bool:
    """Whether every number in it has an integer's type."""
    if isinstance(value, list | tuple):
        return all(map(is_integral, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "iu"
    return type(value) is int


def _numeric(value: object) -> bool:
    if isinstance(value, list | tuple):
        return {float, int}.issuperset(map(type, value)) or all(map(_numeric, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biufc"
    return isinstance(value, int | float | complex)


def describe(value: object) -> str:
    if value is None:
        return "`None`"
    if isinstance(value, tuple | list):
        kind = "tuple" if isinstance(value, tuple) else "list"
        return f"a {kind} of {counted(len(value), 'item')}"
    if (array := as_array(value)) is not None:
        return describe_shape(array.shape)
    if isinstance(value, int):
        return f"an integer of {len(str(abs(value))):,} digits"
    if isinstance(value, np.ndarray):
        return "an array of text"
    names: dict[type, str] = {str: "text", bytes: "bytes", dict: "a dictionary", set: "a set"}
    return names.get(type(value), "a value that is not made of numbers")


def describe_shape(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def wrong_shape(returned: object, expected: Floats) -> str | None:
    array = as_array(returned)
    if array is None or array.shape != expected.shape:
        found = describe(returned if array is None else array)
        return f"expected {describe_shape(expected.shape)}, but got {found}"
    if array.dtype.kind == "c" and expected.dtype.kind != "c" and array.imag.any():
        return "got a complex number where a real one was expected"
    return None


def not_finite(returned: Floats, expected: Floats) -> str | None:
    if (finite := np.isfinite(returned)).all():
        return None
    strays = returned[~finite & np.isfinite(expected)]
    if not strays.size:
        return None
    return f"got {'NaN' if np.isnan(strays).any() else 'infinity'} where a number was expected"
