"""From a learner's attempts at one exercise to an FSRS schedule."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import fsrs

DAY = timedelta(days=1)
SITTING_GAP = timedelta(hours=1)
"""Attempts closer together than this are one review."""
NEARLY_RIGHT = 0.6

# Whole days only: feedback shows the answer, so asking again in ten minutes would test nothing.
_scheduler = fsrs.Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


@dataclass(frozen=True)
class Attempt:
    at: datetime
    score: float


@dataclass(frozen=True)
class Memory:
    score: float
    stability: float
    reviewed_at: datetime
    due_at: datetime


def replay(attempts: Sequence[Attempt], *, is_code: bool) -> Memory:
    """`attempts` are in order of time, and there is at least one."""
    clock = previous = attempts[0].at
    card = fsrs.Card(card_id=0, due=clock)
    for sitting in _sittings(attempts):
        # FSRS rounds elapsed days down, which would make last evening the same day as this morning.
        clock += round((sitting[0].at - previous) / DAY) * DAY
        rating, score = _judge([attempt.score for attempt in sitting], is_code)
        card, _ = _scheduler.review_card(card, rating, clock)
        previous = sitting[-1].at
    assert card.stability
    return Memory(score, card.stability, previous, previous + (card.due - clock))


def recall(stability: float, reviewed_at: datetime, at: datetime) -> float:
    """The chance of still remembering."""
    card = fsrs.Card(card_id=0, stability=stability, last_review=reviewed_at)
    return _scheduler.get_card_retrievability(card, at)


def _sittings(attempts: Sequence[Attempt]) -> list[list[Attempt]]:
    sittings: list[list[Attempt]] = []
    for attempt in attempts:
        if not sittings or attempt.at - sittings[-1][-1].at >= SITTING_GAP:
            sittings.append([])
        sittings[-1].append(attempt)
    return sittings


def _judge(scores: Sequence[float], is_code: bool) -> tuple[fsrs.Rating, float]:
    """Debugging is part of writing code. A question's retry, though, follows its answer."""
    first, best = scores[0], max(scores)
    if first == 1:
        return fsrs.Rating.Good, 1.0
    if is_code:
        # Wrong code often passes most cases, which must not hide a weak spot.
        return (fsrs.Rating.Hard, 1.0) if best == 1 else (fsrs.Rating.Again, best / 2)
    return fsrs.Rating.Hard if first >= NEARLY_RIGHT else fsrs.Rating.Again, (first + best) / 2
