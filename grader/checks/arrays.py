"""Plain values as arrays of numbers, and the words for what they are."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def as_numbers(value: object) -> Floats | None:
    """Lists, tuples and scalars count as arrays. `None` if the value is not all real numbers."""
    # NumPy would pad every item to the length of the longest string, which can take gigabytes.
    if not _numeric(value):
        return None
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real
    return array.astype(np.float64, copy=False) if array.dtype.kind in "biuf" else None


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
    if (array := as_numbers(value)) is not None:
        return describe_shape(array.shape)
    return "text" if isinstance(value, str) else "a value that is not made of numbers"


def describe_shape(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def wrong_shape(returned: object, expected: Floats) -> str | None:
    array = as_numbers(returned)
    if array is not None and array.shape == expected.shape:
        return None
    found = describe(returned if array is None else array)
    return f"expected {describe_shape(expected.shape)}, but got {found}"


def not_finite(returned: Floats, expected: Floats) -> str | None:
    if (finite := np.isfinite(returned)).all():
        return None
    strays = returned[~finite & np.isfinite(expected)]
    if not strays.size:
        return None
    return f"got {'NaN' if np.isnan(strays).any() else 'infinity'} where a number was expected"
