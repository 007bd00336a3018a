"""A limit on the processor time, not the number, of each user's requests."""

import math
from time import thread_time

from flask import g

from app.security import limiter

SECONDS_PER_MINUTE = 30


def _milliseconds() -> int:
    """Asked twice: before the request, for whether any time is left, and after, for its cost."""
    now = thread_time()
    start: float = g.setdefault("playground_start", now)
    return max(1, math.ceil(1000 * (now - start)))


metered = limiter.shared_limit(
    f"{1000 * SECONDS_PER_MINUTE} per minute",
    "playground",
    cost=_milliseconds,
    deduct_when=lambda _: True,
    error_message=f"{SECONDS_PER_MINUTE} seconds of computing a minute",
)
