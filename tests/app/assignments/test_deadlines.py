from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.assignments.deadlines import Allowance, Schedule, days_late, effective_deadline, shifted

LONDON = ZoneInfo("Europe/London")
SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)

zones = st.sampled_from(["UTC", "Europe/London", "America/Santiago", "Australia/Lord_Howe"]).map(
    ZoneInfo
)
# Within days of a change of the clocks in one zone or another.
times = st.builds(
    lambda day, minutes: datetime(2027, *day, tzinfo=UTC) + minutes * MINUTE,
    st.sampled_from([(3, 28), (4, 4), (9, 5), (10, 3), (10, 31)]),
    st.integers(-4000, 4000),
)
spans = st.integers(0, 10_000).map(lambda minutes: minutes * MINUTE)


@st.composite
def schedules(draw):
    due = draw(times)
    minutes = draw(st.none() | st.integers(1, 300))
    return Schedule(due - draw(spans), due, due + draw(spans), draw(zones), minutes)


allowances = st.builds(Allowance, st.none() | times, st.integers(0, 90), st.integers(0, 100))


def london(*parts):
    return datetime(2027, *parts, tzinfo=LONDON).astimezone(UTC)


@given(schedules())
def test_without_an_allowance_the_schedule_stands(schedule):
    deadline = effective_deadline(schedule, Allowance())
    assert (deadline.due, deadline.closes) == (schedule.due, schedule.closes)


@given(schedules(), allowances)
def test_an_allowance_never_takes_time_away(schedule, allowance):
    deadline = effective_deadline(schedule, allowance)
    assert deadline.closes >= deadline.due >= max(schedule.due, allowance.due or schedule.due)
    assert deadline.closes >= schedule.closes


@given(schedules(), st.integers(1, 300), spans, st.integers(0, 100))
def test_whoever_starts_in_good_time_gets_all_their_time(schedule, minutes, early, percent):
    exam = Schedule(schedule.opens, schedule.due, schedule.due, schedule.zone, minutes)
    started = exam.closes - minutes * MINUTE - early
    deadline = effective_deadline(exam, Allowance(extra_percent=percent, started=started))
    assert deadline.closes - started == deadline.length == minutes * MINUTE * (100 + percent) / 100


@given(times, st.integers(1, 9), zones)
def test_a_late_day_ends_at_the_due_time_on_the_clock(due, days, zone):
    end = shifted(due, days * DAY, zone)
    assert (days_late(due, due, zone), days_late(due + SECOND, due, zone)) == (0, 1)
    assert (days_late(end, due, zone), days_late(end + SECOND, due, zone)) == (days, days + 1)


@pytest.mark.parametrize(
    ("due", "arrival", "days"),
    [
        (london(3, 27, 23, 59), london(3, 29, 0, 10), 2),  # 23 hours and 11 minutes later
        (london(10, 30, 23, 59), london(10, 31, 23, 50), 1),  # 24 hours and 51 minutes later
    ],
)
def test_days_of_23_and_25_hours(due, arrival, days):
    assert days_late(arrival, due, LONDON) == days


def test_an_extension_carries_the_close_over_a_change_of_the_clocks():
    schedule = Schedule(london(3, 1), london(3, 24, 17), london(3, 26, 17), LONDON)
    deadline = effective_deadline(schedule, Allowance(due=london(3, 27, 17)))
    assert deadline.closes == london(3, 29, 17)


def test_an_exam_ends_at_the_close_or_when_it_is_handed_in():
    exam = Schedule(london(5, 1, 9), london(5, 1, 11), london(5, 1, 11), LONDON, 60)
    started, finished = london(5, 1, 10, 30), london(5, 1, 10, 40)
    assert effective_deadline(exam, Allowance(started=started)).closes == exam.closes
    assert (
        effective_deadline(exam, Allowance(started=started, finished=finished)).closes == finished
    )
