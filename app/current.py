"""The settings of the running application, and the body of the request in hand."""

from typing import TypeVar

import msgspec
from flask import current_app, request

from app.errors import Refused
from app.settings import Settings

T = TypeVar("T")


def settings() -> Settings:
    found: Settings = current_app.config["SETTINGS"]
    return found


def body(shape: type[T], max_bytes: int = 2**20) -> T:
    """The request's JSON, checked against `shape`."""
    request.max_content_length = max_bytes
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"The request is not valid: {error}") from error
