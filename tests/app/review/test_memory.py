from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.models.review import Card
from app.review.days import Today
from app.review.memory import DAY, Attempt, recall, replay

START = datetime(2026, 3, 1, 20, tzinfo=UTC)


def memory_of(*attempts, is_code=False):
    """Each attempt is its hours after the start, and its score."""
    return replay([Attempt(START + timedelta(hours=h), s) for h, s in attempts], is_code=is_code)


def interval(memory):
    return (memory.due_at - memory.reviewed_at) / DAY


@pytest.mark.parametrize(("score", "days"), [(1, 2), (0.7, 1), (0, 1)])
def test_the_first_interval(score, days):
    assert interval(memory_of((0, score))) == days


def test_intervals_grow_with_each_success_and_collapse_on_a_lapse():
    history, intervals = [(0, 1)], []
    for _ in range(3):
        intervals.append(interval(memory_of(*history)))
        history.append((history[-1][0] + 24 * intervals[-1], 1))
    assert intervals == [2, 11, 46]
    assert interval(memory_of(*history[:-1], (history[-1][0], 0))) <= 3


def test_retrying_after_the_feedback_is_not_recall():
    retried = memory_of((0, 0), (0.1, 1), (0.2, 1))
    assert retried.stability == memory_of((0, 0)).stability
    assert retried.score == 0.5


def test_debugging_to_a_pass_is_recall_with_effort():
    debugged = memory_of((0, 0), (0.5, 0.5), (1, 1), is_code=True)
    assert debugged.score == 1
    assert memory_of((0, 0)).stability < debugged.stability < memory_of((0, 1)).stability


def test_code_that_never_passed_is_not_sound_however_many_cases_did():
    assert memory_of((0, 0.9), is_code=True).score == 0.45


def test_the_next_morning_is_a_day_later():
    assert memory_of((0, 0), (13, 1)).stability == memory_of((0, 0), (24, 1)).stability


def test_recall_is_ninety_percent_after_the_stability():
    assert recall(10, START, START + 10 * DAY) == pytest.approx(0.9)


@given(
    st.lists(st.tuples(st.floats(0, 10_000), st.floats(0, 1)), min_size=1, max_size=20),
    st.sampled_from(["UTC", "Pacific/Kiritimati", "America/New_York", "Australia/Lord_Howe"]),
)
def test_nothing_is_due_on_the_day_that_it_was_answered(attempts, name):
    memory, zone = memory_of(*sorted(attempts)), ZoneInfo(name)
    card = Card(reviewed_at=memory.reviewed_at, due_at=memory.due_at)
    assert 1 <= Today(memory.reviewed_at.astimezone(zone).date(), zone).days_until_due(card) <= 366


def test_a_day_of_25_hours_does_not_bring_a_card_back():
    zone = ZoneInfo("Europe/London")
    reviewed = datetime(2026, 10, 25, 0, 10, tzinfo=zone).astimezone(UTC)
    card = Card(reviewed_at=reviewed, due_at=reviewed + DAY)
    assert Today(date(2026, 10, 25), zone).days_until_due(card) == 1


def test_today_is_the_learners_own():
    card = Card(reviewed_at=START - 2 * DAY, due_at=START)  # 05:00 on 2 March in Tokyo
    assert Today(date(2026, 3, 1), UTC).days_until_due(card) == 0
    assert Today(date(2026, 3, 1), ZoneInfo("Asia/Tokyo")).days_until_due(card) == 1
