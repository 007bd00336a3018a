"""The learner's own day."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Self
from zoneinfo import ZoneInfo

from flask import request

from app import zones
from app.models.base import now
from app.models.review import REVIEW, Card


@dataclass(frozen=True)
class Today:
    date: date
    zone: tzinfo

    @classmethod
    def in_browser(cls) -> Self:
        """Every page tells the server its browser's time zone, in a cookie."""
        name = request.cookies.get("zone", "")
        zone = ZoneInfo(name) if name in zones.names() else UTC
        return cls(now().astimezone(zone).date(), zone)

    @property
    def context(self) -> str:
        """A new one each day, so that a review opens without the last answer and its feedback."""
        return f"{REVIEW}-{self.date.toordinal()}"

    def days_to(self, time: datetime) -> int:
        return (time.astimezone(self.zone).date() - self.date).days

    def days_until_due(self, card: Card) -> int:
        """Zero if it is due or overdue, which it never is on the day of its review."""
        return max(self.days_to(card.due_at), self.days_to(card.reviewed_at) + 1, 0)
