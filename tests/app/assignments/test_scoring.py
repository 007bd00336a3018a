from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from app.assignments.scoring import (
    Attempt,
    Policy,
    Pool,
    Record,
    Ruling,
    drawn,
    mean_dropping,
    score_course,
)

DUE = datetime(2027, 2, 1, tzinfo=UTC)
HOMEWORK = Policy(1, {1: 1.0, 2: 3.0}, late_penalty=0.25, slip_days=2)

shares = st.integers(0, 10).map(lambda tenths: tenths / 10)
tries = st.lists(st.tuples(st.floats(-3, 5), shares), max_size=4).map(sorted)


def scored(policies, work, slip_days=0, rulings=None):
    """`work` gives each item's attempts as days after the due time, and a score."""
    attempts = {
        item: [Attempt(DUE + timedelta(days=days), score) for days, score in pairs]
        for item, pairs in work.items()
    }
    record = Record(7, {policy.id: DUE for policy in policies}, attempts, rulings or {})
    return score_course(policies, record, slip_days, ZoneInfo("UTC"))


def test_weights_and_penalties_worked_by_hand():
    result = scored([HOMEWORK], {1: [(-1, 0.6), (1.5, 1.0)], 2: [(0, 0.2), (0.1, 0.8)]})[1]
    assert [item.score for item in result.items.values()] == approx([0.6, 0.6])
    assert [(item.raw, item.days_late) for item in result.items.values()] == [(0.6, 0), (0.8, 1)]
    assert result.score == approx(0.6)


def test_the_last_attempt_counts_even_if_it_is_worse_or_unmarked():
    work = {1: [(-2, 1.0), (-1, 0.4)], 2: [(-2, 1.0), (-1, None)]}
    items = scored([replace(HOMEWORK, keep_last=True)], work)[1].items
    assert (items[1].score, items[1].attempts, items[1].pending) == (0.4, 2, False)
    assert (items[2].score, items[2].pending) == (0, True)


def test_slip_days_run_out_across_the_course():
    second = replace(HOMEWORK, id=2, weights={3: 1.0})
    result = scored([second, HOMEWORK], {1: [(1.5, 1)], 2: [(0.5, 1)], 3: [(1.5, 1)]}, slip_days=3)
    assert [(result[key].slip_days, result[key].score) for key in (1, 2)] == [(2, 1), (1, 0.75)]


def test_no_slip_day_is_spent_on_a_late_attempt_that_gains_nothing():
    assert scored([HOMEWORK], {1: [(-1, 1.0), (1, 1.0)]}, slip_days=3)[1].slip_days == 0


def test_overrides_take_no_penalty_and_excused_items_do_not_count():
    work = {1: [(3, 1.0)]}
    assert scored([HOMEWORK], work, 0, {1: Ruling(0.9), 2: Ruling(excused=True)})[1].score == 0.9
    assert scored([HOMEWORK], work, 0, dict.fromkeys([1, 2], Ruling(excused=True)))[1].score is None
    assert scored([HOMEWORK], work, 0, {1: Ruling()}) == scored([HOMEWORK], work)


@given(tries, tries, st.floats(5, 9), shares, st.integers(0, 3), st.integers(0, 2))
def test_another_attempt_or_slip_day_never_lowers_a_best_score(a, b, day, score, slips, drop):
    policies = [replace(HOMEWORK, drop_lowest=drop, late_penalty=0.1)]
    before = scored(policies, {1: a, 2: b}, slips)[1]
    assert 0 <= before.score <= 1
    assert before.slip_days <= min(slips, 2)
    assert scored(policies, {1: a, 2: [*b, (day, score)]}, slips)[1].score >= before.score - 1e-9
    assert scored(policies, {1: a, 2: b}, slips + 1)[1].score >= before.score - 1e-9


@given(st.lists(st.tuples(st.integers(1, 50), shares), min_size=1, max_size=7), st.data())
def test_dropping_agrees_with_trying_every_choice(pairs, data):
    parts, drop = dict(enumerate(pairs)), data.draw(st.integers(0, 4))
    droppable = list(parts)[data.draw(st.integers(0, 2)) :]

    def without(keys):
        kept = [part for key, part in parts.items() if key not in keys]
        return sum(weight * score for weight, score in kept) / sum(weight for weight, _ in kept)

    sizes = range(min(drop, len(parts) - 1) + 1)
    best = max(without(keys) for size in sizes for keys in combinations(droppable, size))
    mean, dropped = mean_dropping(parts, drop, droppable)
    assert mean == approx(best) == without(dropped)
    assert len(dropped) <= drop


def test_pools_are_drawn_evenly_and_only_drawn_items_count():
    policy = Policy(1, dict.fromkeys(range(5), 1.0), pools=(Pool((1, 2, 3, 4), 2),), seed="s")
    counts = Counter(item for user in range(1000) for item in drawn(policy, user))
    assert counts.pop(0) == 1000
    assert counts.total() == 2000
    assert all(430 < count < 570 for count in counts.values())
    assert scored([policy], {item: [(0, 1.0)] for item in drawn(policy, 7)})[1].score == 1
