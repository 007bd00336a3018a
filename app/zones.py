"""The time zones that a person can be in."""

from functools import cache
from zoneinfo import available_timezones


@cache
def names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})
