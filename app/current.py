"""The settings of the running application, and what the request in hand holds."""

import msgspec
from flask import current_app, request

from app.errors import Refused, too_large
from app.settings import Settings

MAX_ID = 2**31 - 1


def settings() -> Settings:
    found: Settings = current_app.config["SETTINGS"]
    return found


def body[T](shape: type[T], max_bytes: int = 2**20) -> T:
    """The request's JSON, checked against `shape`."""
    # Flask's own limit cannot be lowered once any part of the request has been read.
    if len(data := request.get_data()) > max_bytes:
        raise too_large(max_bytes)
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"The request is not valid: {error}") from error


def row_id(text: str) -> int:
    """The `type` of a field that names a row. A larger number would overflow the database."""
    if not 0 <= (number := int(text)) <= MAX_ID:
        raise ValueError(text)
    return number
