"""When a learner's work is due. Times are UTC, and days are those of the course's calendar."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Schedule:
    opens: datetime
    due: datetime
    closes: datetime
    zone: ZoneInfo
    minutes: int | None = None


@dataclass(frozen=True)
class Allowance:
    """What sets one learner's times apart: an extension, extra time, and an exam's own clock."""

    due: datetime | None = None
    extra_minutes: int = 0
    extra_percent: int = 0
    started: datetime | None = None
    finished: datetime | None = None


@dataclass(frozen=True)
class Deadline:
    """Work that arrives at `due` exactly is on time, and at `closes` exactly is taken."""

    opens: datetime
    due: datetime
    closes: datetime
    length: timedelta | None
    """How long this learner has for an exam."""


def effective_deadline(schedule: Schedule, allowance: Allowance) -> Deadline:
    """An extension moves the close along with the due time, and never brings either forward.

    Extra time lengthens an exam's window too, or the close would take it away again.
    """
    due, closes, zone = schedule.due, schedule.closes, schedule.zone
    if allowance.due and allowance.due > due:
        moved = shifted(closes, _on_the_clock(due, allowance.due, zone), zone)
        closes = allowance.due if closes == due else max(closes, moved, allowance.due)
        due = allowance.due
    if schedule.minutes is None:
        return Deadline(schedule.opens, due, closes, None)
    usual = timedelta(minutes=schedule.minutes)
    extra = usual * allowance.extra_percent / 100 + timedelta(minutes=allowance.extra_minutes)
    ends = [closes + extra, allowance.started and allowance.started + usual + extra]
    closes = min(filter(None, [*ends, allowance.finished]))
    return Deadline(schedule.opens, due + extra, closes, usual + extra)


def days_late(arrival: datetime, due: datetime, zone: ZoneInfo) -> int:
    """Each day begun counts. One ends at the due time on the clock, even after 23 or 25 hours."""
    if arrival <= due:
        return 0
    days = max(1, (arrival - due).days)
    while arrival > _end_of_day(due, days, zone):
        days += 1
    return days


@lru_cache(maxsize=1024)  # a class has few due times, and very many late attempts
def _end_of_day(due: datetime, days: int, zone: ZoneInfo) -> datetime:
    return shifted(due, timedelta(days=days), zone)


def shifted(time: datetime, by: timedelta, zone: ZoneInfo) -> datetime:
    """Moved on the zone's clock, so that 23:59 stays 23:59 across a change to summer time."""
    return (time.astimezone(zone) + by).astimezone(UTC)


def _on_the_clock(start: datetime, end: datetime, zone: ZoneInfo) -> timedelta:
    # Python subtracts two times of one zone by their clock readings.
    return end.astimezone(zone) - start.astimezone(zone)
