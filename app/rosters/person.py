"""One person on a roster, and what makes each of their details valid."""

import re
import unicodedata

from msgspec import Struct

MAX_NAME = 100
MAX_SECTIONS = 30
IDENTIFIERS = {
    "canvas_id": "Canvas ID",
    "student_id": "student ID",
    "username": "username",
    "email": "email",
}
"""By attribute, of a `Person` and of a `Membership` alike."""
DETAILS = {"first_name": "first name", "last_name": "last name", **IDENTIFIERS}

_NOT_IN_EMAIL = r"\s@,;:<>()\[\]\\\""
_EMAIL = re.compile(rf"[^{_NOT_IN_EMAIL}]+@[^{_NOT_IN_EMAIL}.]+(\.[^{_NOT_IN_EMAIL}.]+)+")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


class Person(Struct, frozen=True):
    row: int = 0
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    username: str | None = None
    student_id: str | None = None
    canvas_id: str | None = None
    sections: tuple[str, ...] | None = None
    """`None` if the file has no such column."""

    @property
    def name(self) -> str:
        name = " ".join(filter(None, [self.first_name, self.last_name]))
        return name or self.email or self.username or self.student_id or self.canvas_id or ""


def keys_of(somebody: object) -> list[tuple[str, str]]:
    """The identifiers of a person or membership, as they are compared."""
    values = ((name, getattr(somebody, name)) for name in IDENTIFIERS)
    return [(name, value.casefold()) for name, value in values if value]


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def is_email(text: str) -> bool:
    return len(text) <= 254 and _EMAIL.fullmatch(text) is not None


def split_sections(text: str, separator: str = "[,;]") -> tuple[str, ...]:
    """Raises `ValueError` for too many, or too long a name."""
    names = sorted({tidy(name) for name in re.split(separator, text)} - {""})
    if len(names) > MAX_SECTIONS or any(len(name) > 2 * MAX_NAME for name in names):
        raise ValueError(
            f"there can be {MAX_SECTIONS} sections, of up to {2 * MAX_NAME} characters each"
        )
    return tuple(names)
