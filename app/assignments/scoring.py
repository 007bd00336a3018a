"""From a learner's attempts to scores. Every score, on any page or export, comes from here.

Scores run from 0 to 1. The types are `Struct`s because a large course makes 100,000 of each.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from app.assignments.deadlines import days_late


class Pool(Struct, frozen=True):
    items: tuple[int, ...]
    draw: int


class Policy(Struct, frozen=True):
    """How an assignment is scored."""

    id: int
    weights: dict[int, float]
    """By item, in order."""
    pools: tuple[Pool, ...] = ()
    seed: str = ""
    keep_last: bool = False
    late_penalty: float = 0.0
    """The share of the score that each late day costs."""
    slip_days: int = 0
    drop_lowest: int = 0
    points: float = 100.0
    """Its weight in the course's total."""
    is_exam: bool = False


class Attempt(Struct, frozen=True, gc=False):
    arrival: datetime
    score: float | None
    """`None` while it waits to be graded or marked."""
    times: int = 1
    """How many attempts it stands for, where those that cannot count have been left out."""


class Ruling(Struct, frozen=True, gc=False):
    """A staff override."""

    score: float | None = None
    excused: bool = False


class Record(Struct, frozen=True):
    """All that one learner has done. Attempts are in order of arrival."""

    user_id: int
    due: dict[int, datetime]
    """By assignment."""
    attempts: dict[int, Sequence[Attempt]]
    """By item, as are the rulings."""
    rulings: dict[int, Ruling]


class ItemScore(Struct, frozen=True, gc=False):
    score: float = 0.0
    attempts: int = 0
    pending: bool = False
    """An attempt that may count has no score yet."""
    raw: float = 0.0
    """Of the attempt that counts, before any penalty or override."""
    days_late: int = 0
    """Of that attempt, before slip days."""
    overridden: bool = False
    excused: bool = False
    dropped: bool = False


class AssignmentScore(Struct, frozen=True, gc=False):
    score: float | None
    """`None` if nothing counts, as when every item is excused."""
    items: dict[int, ItemScore]
    """Only those that the learner drew."""
    slip_days: int = 0

    @property
    def pending(self) -> bool:
        return any(item.pending for item in self.items.values())

    @property
    def attempted(self) -> bool:
        return any(item.attempts or item.overridden for item in self.items.values())


_UNTRIED = ItemScore()


def drawn(policy: Policy, user_id: int) -> list[int]:
    """The learner's items, in order. The same every time, and unrelated between learners."""

    def rank(item: int) -> bytes:
        return hashlib.blake2s(f"{policy.seed} {user_id} {item}".encode()).digest()

    if not policy.pools:
        return list(policy.weights)
    left_out = {item for pool in policy.pools for item in sorted(pool.items, key=rank)[pool.draw :]}
    return [item for item in policy.weights if item not in left_out]


def score_course(
    policies: Iterable[Policy], record: Record, slip_days: int, zone: ZoneInfo
) -> dict[int, AssignmentScore]:
    """By assignment. Slip days go to assignments in the order in which they fall due."""
    scores = {}
    for policy in sorted(policies, key=lambda policy: (record.due[policy.id], policy.id)):
        scores[policy.id] = score = _spending_slip_days(policy, record, slip_days, zone)
        slip_days -= score.slip_days
    return scores


def total(
    policies: Collection[Policy], scores: Mapping[int, AssignmentScore], drop_lowest: int
) -> tuple[float | None, list[int]]:
    """The mean of these assignments, weighted by their points, and the ids of those dropped."""
    parts = {
        each.id: (each.points, score)
        for each in policies
        if (score := scores[each.id].score) is not None
    }
    return mean_dropping(parts, drop_lowest, [each.id for each in policies if not each.is_exam])


def _spending_slip_days(
    policy: Policy, record: Record, left: int, zone: ZoneInfo
) -> AssignmentScore:
    """Spends the fewest that give the highest score."""
    items, due = drawn(policy, record.user_id), record.due[policy.id]
    scores, late = dict.fromkeys(items, _UNTRIED), {}
    for item in items:
        if attempts := record.attempts.get(item):
            scores[item] = score_item(policy, attempts, due, 0, zone)
            if attempts[-1].arrival > due:
                late[item] = attempts
    best = _combined(policy, scores, record.rulings, 0)
    if late:
        latest = max(attempts[-1].arrival for attempts in late.values())
        for days in range(1, min(left, policy.slip_days, days_late(latest, due, zone)) + 1):
            forgiven = {i: score_item(policy, each, due, days, zone) for i, each in late.items()}
            other = _combined(policy, scores | forgiven, record.rulings, days)
            if (other.score or 0) > (best.score or 0) + 1e-12:
                best = other
    return best


def _combined(
    policy: Policy, scores: dict[int, ItemScore], rulings: Mapping[int, Ruling], slip_days: int
) -> AssignmentScore:
    if rulings:
        scores = {item: _ruled(each, rulings.get(item)) for item, each in scores.items()}
    parts = {i: (policy.weights[i], each.score) for i, each in scores.items() if not each.excused}
    mean, dropped = mean_dropping(parts, policy.drop_lowest, scores)
    if dropped:
        scores = scores | {item: replace(scores[item], dropped=True) for item in dropped}
    return AssignmentScore(mean, scores, slip_days)


def score_item(
    policy: Policy, attempts: Sequence[Attempt], due: datetime, slip_days: int, zone: ZoneInfo
) -> ItemScore:
    """Of one or more attempts, before any ruling."""
    first = attempts[0]
    if len(attempts) == 1 and first.score is not None and first.arrival <= due:  # nearly always
        return ItemScore(first.score, first.times, False, first.score)
    best, raw, late, pending, times = -1.0, 0.0, 0, False, 0
    for attempt in attempts:
        times += attempt.times
        if policy.keep_last and attempt is not attempts[-1]:
            continue
        if attempt.score is None:
            pending = True
            continue
        days, score = days_late(attempt.arrival, due, zone), attempt.score
        if days > slip_days:
            score *= max(0.0, 1 - policy.late_penalty * (days - slip_days))
        if score > best:
            best, raw, late = score, attempt.score, days
    return ItemScore(max(best, 0.0), times, pending, raw, late)


def _ruled(score: ItemScore, ruling: Ruling | None) -> ItemScore:
    if ruling and ruling.excused:
        return replace(score, excused=True, pending=False)
    if ruling is None or ruling.score is None:
        return score
    return replace(score, score=ruling.score, overridden=True, pending=False)


def mean_dropping(
    parts: Mapping[int, tuple[float, float]], drop: int, droppable: Iterable[int]
) -> tuple[float | None, list[int]]:
    """The weighted mean of (weight, score) parts, and which were dropped to raise it the most.

    With unequal weights those need not be the lowest scores. Dropping the parts that pull hardest
    on the mean so far, until it stops rising, finds them (Dinkelbach's method).
    """
    mean, dropped = _mean(parts.values()), list[int]()
    if not drop or mean is None:
        return mean, dropped
    counted = {key: part for key, part in parts.items() if part[0]}
    candidates = [key for key in droppable if key in counted]
    while True:
        pulls = sorted((counted[key][0] * (counted[key][1] - mean), key) for key in candidates)
        worst = [key for pull, key in pulls[: min(drop, len(counted) - 1)] if pull < 0]
        without = _mean(part for key, part in counted.items() if key not in worst)
        if without is None or without <= mean:
            return mean, dropped
        mean, dropped = without, worst


def _mean(parts: Iterable[tuple[float, float]]) -> float | None:
    earned = possible = 0.0
    for weight, score in parts:
        earned += weight * score
        possible += weight
    return earned / possible if possible else None
