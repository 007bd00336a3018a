"""The `[quiz]` table of the manifest, as an author writes it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

EXPLANATION = "explanation.md"
LETTERS = "ABCDEFGHIJKL"

Text = Annotated[str, Meta(min_length=1, max_length=2000)]
Margin = Annotated[float, Meta(ge=0, le=1e300)]


class Form(StrEnum):
    SINGLE = "single"
    MULTIPLE = "multiple"
    NUMBER = "number"
    ORDER = "order"


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a field takes a string in place of a number or a flag, it names a computed value."""


class OptionSettings(_Table, frozen=True):
    text: Text
    right: bool | str = False
    feedback: Annotated[str, Meta(max_length=2000)] = ""


class MistakeSettings(_Table, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,64}$")]
    answer: float | str
    feedback: Text


class QuizSettings(_Table, frozen=True):
    form: Form
    library: str = ""
    variants: Annotated[int, Meta(ge=1, le=200)] = 20
    """How many times `values.py` is drawn, if there is one."""
    options: Annotated[tuple[OptionSettings, ...], Meta(max_length=len(LETTERS))] = ()
    shuffle: bool = True
    steps: Annotated[tuple[Text, ...], Meta(max_length=len(LETTERS))] = ()
    answer: float | str | None = None
    tolerance: Margin = 0.0
    relative_tolerance: Margin = 0.0
    unit: Annotated[str, Meta(max_length=30)] = ""
    mistakes: Annotated[tuple[MistakeSettings, ...], Meta(max_length=20)] = ()
