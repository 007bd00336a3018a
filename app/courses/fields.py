"""Form fields that accounts, courses and assignments share."""

from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from wtforms import DateTimeLocalField, Field, Form, IntegerField, StringField
from wtforms.validators import (
    DataRequired,
    InputRequired,
    Length,
    NumberRange,
    Optional,
    ValidationError,
)

from app.rosters.person import is_email, tidy

YEARS = range(2000, 2200)


def line(text: str | None) -> str:
    return tidy(text or "")


def paragraphs(text: str | None) -> str:
    """Browsers send each line break as two characters, and count it as one."""
    return (text or "").replace("\r\n", "\n").strip()


def email_address(_: Form, field: Field) -> None:
    if not is_email(field.data or ""):
        raise ValidationError("This is not an email address.")


def title_field() -> StringField:
    return StringField("Title", [DataRequired(), Length(max=200)], filters=[line])


def count_field(label: str, most: int, description: str = "") -> IntegerField:
    """A whole number, which is 0 if it is left empty."""
    checks = [Optional(), NumberRange(0, most)]
    return Count(label, checks, default=0, description=description)


class Count(IntegerField):
    def process_formdata(self, valuelist: list[Any]) -> None:
        super().process_formdata([text.strip() or "0" for text in valuelist])


class CourseTime(DateTimeLocalField):
    """Typed and shown on the course's clock, and held in UTC. Its form's `meta` has the `zone`."""

    def __init__(self, label: str, *, required: bool = True, **options: Any) -> None:
        formats = ["%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M"]
        checks = [InputRequired() if required else Optional()]
        super().__init__(label, checks, format=formats, **options)

    @property
    def zone(self) -> ZoneInfo:
        zone: ZoneInfo = self.meta.zone
        return zone

    def _value(self) -> str:
        if self.raw_data or self.data is None:
            return " ".join(self.raw_data or [])
        return f"{self.data.astimezone(self.zone):%Y-%m-%dT%H:%M}"

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data: datetime | None = None
        super().process_formdata(valuelist)
        typed, self.data = self.data, None  # so that a refused time leaves nothing behind
        self.data = typed and _instant(typed, self.zone)


def _instant(typed: datetime, zone: ZoneInfo) -> datetime:
    """Where the clocks go back and a time happens twice, the second."""
    if typed.year not in YEARS:
        raise ValueError("Check the year.")
    instant = typed.replace(tzinfo=zone, fold=1).astimezone(UTC)
    if instant.astimezone(zone).replace(tzinfo=None) != typed:
        raise ValueError(f"The clocks skip {typed:%H:%M} that night in {zone}.")
    return instant
