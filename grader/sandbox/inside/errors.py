"""Describes an exception in plain, bounded values."""

import traceback
from typing import Any

from grader.sandbox.wire import Ending

MAX_NAMES = 200
MAX_MESSAGE = 2000
END_FRAMES = 10
"""How many frames are kept from each end of a long traceback."""


def ending(error: BaseException) -> Ending:
    if isinstance(error, MemoryError):
        return Ending.MEMORY
    return Ending.EXITED if isinstance(error, SystemExit) else Ending.RAISED


def describe(error: BaseException, filename: str) -> tuple[Any, ...]:
    """The fields of an `Error`."""
    traceback.clear_frames(error.__traceback__)  # frees a memory hog's locals
    frames = [
        (_place(line), clipped(frame.f_code.co_name))
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == filename
    ]
    del frames[END_FRAMES:-END_FRAMES]
    message: object = error
    line = column = 0
    if isinstance(error, SyntaxError) and error.filename == filename:
        message, line, column = error.msg, _place(error.lineno), _place(error.offset)
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    bases = [clipped(base.__name__) for base in type(error).__mro__[:-1]][:MAX_NAMES]
    text = clipped(message, MAX_MESSAGE)
    return bases[0], bases, text, frames, clipped(missing or ""), line, column


def _place(number: object) -> int:
    return number if isinstance(number, int) and number > 0 else 0


def clipped(value: object, length: int = 200) -> str:
    try:
        return str(value)[:length].replace("\0", "\ufffd")
    except BaseException:
        return ""
