"""Reads a child's reply, which may be forged. Raises `ValueError` if malformed."""

from array import array
from typing import Annotated, Any

import msgspec

from grader.sandbox.codec import MAX_VALUES, TooLarge, decode
from grader.sandbox.outcome import Error, Frame
from grader.sandbox.wire import Ending

Content = dict[str, Any]
"""The fields of an `Outcome` that rest on the child's word."""

_Name = Annotated[str, msgspec.Meta(max_length=200)]
_Names = Annotated[tuple[_Name, ...], msgspec.Meta(max_length=200)]
_Place = Annotated[int, msgspec.Meta(ge=0, le=10**7)]
_Frames = Annotated[list[tuple[_Place, _Name]], msgspec.Meta(max_length=200)]
_Message = Annotated[str, msgspec.Meta(max_length=4000)]
_Error = tuple[_Name, _Names, _Message, _Frames, _Name, _Place, _Place]


def failure(ending: Ending, body: bytes) -> Content:
    value = decode(body, rng=None)
    match ending:
        case Ending.RAISED | Ending.EXITED | Ending.MEMORY:
            error = _error(*msgspec.convert(value, _Error))
            return {"ending": ending, "error": error, "line": error.line}
        case Ending.MISSING:
            return {"ending": ending, "defined": msgspec.convert(value, _Names)}
        case Ending.UNSUPPORTED | Ending.TOO_LARGE:
            return {"ending": ending, "detail": msgspec.convert(value, _Name)}
    raise ValueError("Only the host declares this ending.")


def loaded(body: bytes) -> Content:
    return {"ending": Ending.RETURNED, "defined": msgspec.convert(decode(body, rng=None), _Names)}


def returned(body: bytes) -> Content:
    return {"ending": Ending.RETURNED, "value": decode(body, rng=None)}


def repeated(body: bytes, times: int, limit: int) -> Content:
    """The reply holds each distinct value once, and which of them each call returned."""
    distinct, packed = msgspec.convert(decode(body, rng=None), tuple[list[bytes], bytes])
    order = array("I", packed)
    if len(order) != times or len(distinct) > times or max(order, default=-1) >= len(distinct):
        raise ValueError("Not one value for each call.")
    sizes = [len(value) for value in distinct]
    if sum(map(sizes.__getitem__, order)) > limit or sum(sizes) > 8 * MAX_VALUES:
        raise TooLarge
    values = [decode(value, rng=None) for value in distinct]
    return {"ending": Ending.RETURNED, "value": [values[index] for index in order]}


def _error(*fields: Any) -> Error:
    name, bases, message, places, missing_module, line, column = fields
    frames = tuple(Frame(*place) for place in places)
    line = line or (frames[-1].line if frames else 0)
    return Error(name, bases, message, frames, missing_module, line or None, column or None)
