"""The queue of written answers and disputes. The model only suggests: staff decide."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.orm import selectinload

from app.database import db, writing
from app.errors import Refused
from app.gradebook import trail, work
from app.models.assignments import Item
from app.models.courses import Course, Membership
from app.models.grades import Action
from app.models.jobs import Job, State
from app.models.submissions import Grading, Marker, Submission
from app.models.written import Dispute
from app.written import marks
from grader.folder import Kind
from grader.report import Report, Verdict, percent
from grader.written import rubric_report

_DISPUTED = Submission.id.in_(sa.select(Dispute.submission_id).filter_by(resolved_at=None))
_PENDING = Submission.verdict == Verdict.PENDING
# Not joined: locking a row repeats the joins that it was read with, which PostgreSQL may refuse.
_WITH_MARKS = selectinload(Submission.grading).joinedload(Grading.version)


@dataclass(frozen=True)
class Backlog:
    item: Item
    answers: int
    disputes: int


def backlogs(course: Course, items: Collection[Item]) -> list[Backlog]:
    """For each written question among the items."""
    written = [item for item in items if item.exercise.kind == Kind.WRITTEN]
    counted = (
        work.of_course(course)
        .with_only_columns(
            Item.id, sa.func.count().filter(_PENDING), sa.func.count().filter(_DISPUTED)
        )
        .where(Item.id.in_([item.id for item in written]), _PENDING | _DISPUTED)
        .group_by(Item.id)
    )
    counts = {key: numbers for key, *numbers in db.session.execute(counted)}
    return [Backlog(item, *counts.get(item.id, (0, 0))) for item in written]


def waiting(item: Item) -> sa.Select[Submission, Membership]:
    """Disputes first, and then in order of arrival."""
    found = work.of_item(item).where(_PENDING | _DISPUTED).options(_WITH_MARKS, work.WITH_ACCOUNT)
    return found.order_by(_DISPUTED.desc(), Submission.id)


def undisputed(item: Item) -> sa.Select[Submission, Membership]:
    return waiting(item).where(~_DISPUTED)


def open_disputes(submission_ids: Collection[int]) -> list[Dispute]:
    found = sa.select(Dispute).where(Dispute.submission_id.in_(submission_ids))
    return list(db.session.scalars(found.filter_by(resolved_at=None).order_by(Dispute.id)))


def has_unread_dispute(submission: Submission, seen: Collection[int]) -> bool:
    """Marking closes every dispute, and a point can be disputed only once."""
    return any(dispute.id not in seen for dispute in open_disputes([submission.id]))


def has_suggestions(report: Report) -> bool:
    """Without its model, the marker is unsure of every point and its marks mean nothing."""
    return any(not point.uncertain for point in report.points)


def suggested_score(submission: Submission, report: Report) -> float:
    """What confirming the marks would give."""
    points = [replace(point, uncertain=False) for point in report.points]
    return rubric_report(marks.rubric_of(submission), points).score


def is_sure(report: Report) -> bool:
    return has_suggestions(report) and not any(point.uncertain for point in report.points)


def mark(
    item: Item,
    submission: Submission,
    author_id: int | None,
    seen: int | None,
    earned: Collection[str] | None = None,
    reply: str = "",
    disputes_seen: Collection[int] = (),
) -> None:
    """Without `earned`, confirms the marks as they stand. `seen` is the grading that staff read."""
    with writing(item, submission):  # holding the item keeps a regrade from overtaking it
        if submission.grading_id != seen or submission.grading is None:
            raise Refused("These marks have changed since the page was opened. Reload it.", 409)
        if has_unread_dispute(submission, disputes_seen):
            raise Refused(
                "This answer has been disputed since the page was opened. Reload it.", 409
            )
        report = submission.grading.report
        if earned is None and not has_suggestions(report):
            raise Refused("An answer with no suggested marks has to be marked by hand.")
        suggested = {point.id for point in report.points if point.earned}
        earned = suggested if earned is None else set(earned)
        disputed = bool(open_disputes([submission.id]))
        marks.remark(submission, earned, Marker.STAFF, reply)
        said = [f"Marks {'confirmed at' if earned == suggested else 'set to'}"]
        said.append(f"{percent(submission.score or 0)} for submission {submission.id}.")
        if disputed:
            said.append(f"Dispute answered: {reply}" if reply else "Dispute closed.")
        trail.note(item, submission.user_id, author_id, Action.MARKS, " ".join(said))


def set_aside(course: Course) -> sa.Select[Submission, Item, Membership, Job]:
    """The submissions whose grading or regrading failed every time that it was tried."""
    failed = sa.select(Job.submission_id).filter_by(state=State.SET_ASIDE)
    return (
        work.of_course(course)
        .add_columns(Job)
        .join(Job, (Job.submission_id == Submission.id) & (Job.state == State.SET_ASIDE))
        .where(Submission.id.in_(failed))
        .order_by(Job.id.desc())
    )
