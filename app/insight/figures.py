"""How a class is doing on an item. Everything counts learners, so that no one of them dominates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import msgspec
import sqlalchemy as sa

from app.database import db
from app.gradebook import work
from app.insight import named_mistakes
from app.models.assignments import Assignment, Item
from app.models.courses import Membership
from app.models.grades import NamedMistake
from app.models.submissions import Grading, Submission
from grader.report import Report, Verdict

SHOWN = 12
MOST_ATTEMPTS = 10
"""The histogram's last bar, which stands for more too."""

_PASSED = Submission.verdict == Verdict.PASSED
_PENDING = Submission.verdict == Verdict.PENDING


@dataclass
class Tally:
    tried: int = 0
    passed: int = 0
    awaited: int = 0
    """Learners who have not passed, but have an answer that waits for marks."""
    submissions: int = 0
    by_attempts: list[int] = field(default_factory=lambda: [0] * MOST_ATTEMPTS)
    """How many learners made one attempt, two, and so on."""


@dataclass
class Group:
    """Wrong submissions that have something in common."""

    example_id: int = 0
    """The latest of them."""
    learners: set[int] = field(default_factory=set)
    submissions: int = 0

    def add(self, other: Group) -> None:
        self.example_id = max(self.example_id, other.example_id)
        self.learners |= other.learners
        self.submissions += other.submissions


@dataclass(frozen=True)
class Finding:
    key: str
    """A mistake's id, or a behaviour."""
    group: Group
    report: Report
    """Of the group's example."""
    named: NamedMistake | None


@dataclass(frozen=True)
class Troubles:
    cases: list[tuple[Case, int]]
    """Each with the number of learners who have failed it."""
    mistakes: list[Finding]
    undiagnosed: list[Finding]
    undiagnosed_groups: int


class Case(msgspec.Struct, frozen=True):
    """Only this much of a report is decoded, since there can be thousands to read."""

    name: str
    hidden: bool
    verdict: Verdict


class _Cases(msgspec.Struct):
    cases: tuple[Case, ...] = ()


def tallies(assignment: Assignment, items: Iterable[Item]) -> dict[int, Tally]:
    """By exercise."""
    found = {item.exercise_id: Tally() for item in items}
    learners = work.learner_ids(assignment.course_id)
    each = (
        sa.select(Submission.exercise_id, Submission.user_id, sa.func.count().label("attempts"))
        .add_columns(sa.func.max(sa.case((_PASSED, 1), else_=0)).label("passed"))
        .add_columns(sa.func.max(sa.case((_PENDING, 1), else_=0)).label("pending"))
        .filter_by(context=assignment.context, spends_attempt=True)
        .where(Submission.exercise_id.in_(found), Submission.user_id.in_(learners))
        .group_by(Submission.exercise_id, Submission.user_id)
        .subquery()
    )
    kinds = each.c.exercise_id, each.c.attempts, each.c.passed, each.c.pending
    counted = db.session.execute(sa.select(*kinds, sa.func.count()).group_by(*kinds))
    for exercise_id, attempts, passed, pending, count in counted:
        tally = found[exercise_id]
        tally.tried += count
        tally.passed += count * passed
        tally.awaited += count * (pending and not passed)
        tally.submissions += count * attempts
        tally.by_attempts[min(attempts, MOST_ATTEMPTS) - 1] += count
    return found


def troubles(item: Item) -> Troubles:
    named = named_mistakes.by_behaviour(item)
    alike = _alike(item)
    diagnosed, undiagnosed = defaultdict[str, Group](Group), dict[str, Group]()
    for (mistake, behaviour), group in alike.items():
        if mistake or behaviour in named:
            diagnosed[mistake or behaviour].add(group)
        elif behaviour:
            undiagnosed[behaviour] = group
    return Troubles(
        _failed_cases([group for (_, behaviour), group in alike.items() if behaviour]),
        _largest(diagnosed, named),
        _largest(undiagnosed, named),
        len(undiagnosed),
    )


def behaving(item: Item, behaviour: str) -> sa.Select[Submission, Membership]:
    """The undiagnosed submissions of one group, newest first."""
    found = work.of_item(item).where(Submission.behaviour == behaviour).options(work.WITH_ACCOUNT)
    return found.where(Submission.mistake.is_(None)).order_by(Submission.id.desc())


def _alike(item: Item) -> dict[tuple[str | None, str], Group]:
    """By mistake and behaviour."""
    wrong = (
        sa.select(Submission.id, Submission.user_id, Submission.mistake, Submission.behaviour)
        .where(work.filed_under(item), Submission.spends_attempt)
        .where(Submission.verdict.not_in([Verdict.PASSED, Verdict.PENDING]))
        .where(Submission.user_id.in_(work.learner_ids(item.assignment.course_id)))
    )
    groups = defaultdict[tuple[str | None, str], Group](Group)
    for key, user_id, mistake, behaviour in db.session.connection().execute(wrong).all():
        group = groups[mistake, behaviour]
        group.example_id = max(group.example_id, key)
        group.learners.add(user_id)
        group.submissions += 1
    return groups


def _failed_cases(groups: list[Group]) -> list[tuple[Case, int]]:
    """Submissions of one behaviour fail the same cases, so one report speaks for each group."""
    reports, failing = _reports(groups), defaultdict[Case, set[int]](set)
    for group in groups:
        for case in msgspec.json.decode(reports[group.example_id], type=_Cases).cases:
            if case.verdict not in {Verdict.PASSED, Verdict.SKIPPED}:
                failing[Case(case.name, case.hidden, Verdict.WRONG)] |= group.learners
    counts = [(case, len(learners)) for case, learners in failing.items()]
    return sorted(counts, key=lambda each: (-each[1], each[0].name))[:SHOWN]


def _largest(groups: Mapping[str, Group], named: Mapping[str, NamedMistake]) -> list[Finding]:
    """Named ones stay in the list however small, so that they can be edited."""
    ranked = sorted(groups, key=lambda key: (-len(groups[key].learners), key))
    shown = {key: groups[key] for rank, key in enumerate(ranked) if rank < SHOWN or key in named}
    reports = _reports(shown.values())
    return [
        Finding(
            key, each, msgspec.json.decode(reports[each.example_id], type=Report), named.get(key)
        )
        for key, each in shown.items()
    ]


def _reports(groups: Iterable[Group]) -> dict[int, bytes]:
    """Of their examples, by submission."""
    found = sa.select(Submission.id, Grading.report_json)
    found = found.join(Grading, Grading.id == Submission.grading_id)
    found = found.where(Submission.id.in_([group.example_id for group in groups]))
    return dict(db.session.connection().execute(found).all())
