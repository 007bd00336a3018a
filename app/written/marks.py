"""A person's marks on a written answer, in place of the model's."""

from collections.abc import Collection, Mapping

import msgspec
import sqlalchemy as sa

from app.catalogue import versions
from app.database import db, writing
from app.errors import Refused
from app.models.base import now
from app.models.exercises import Version
from app.models.submissions import Marker, Submission
from app.models.written import Dispute
from app.practice import gradings
from grader.report import PointResult
from grader.written import Built, Point, rubric_report


def rubric_of(submission: Submission) -> Built:
    built: Built = versions.built_of(marked_version(submission))
    return built


def marked_version(submission: Submission) -> Version:
    """The version whose rubric the current marks follow. A regrade may have changed it."""
    return db.session.get_one(Version, (submission.grading or submission).version_id)


def remark(
    submission: Submission, earned_point_ids: Collection[str], marker: Marker, reply: str = ""
) -> None:
    """Decides every point. Marks from staff also settle the open disputes, with `reply`."""
    with writing(submission):
        missed = {point.id: False for point in rubric_of(submission).points}
        decide(submission, missed | dict.fromkeys(earned_point_ids, True), marker)
        if marker == Marker.STAFF:
            # An UPDATE statement would search all that the session holds, which may be a class.
            unsettled = sa.select(Dispute).filter_by(submission_id=submission.id, resolved_at=None)
            for dispute in db.session.scalars(unsettled):
                dispute.resolved_at, dispute.reply = now(), reply


def decide(submission: Submission, earned: Mapping[str, bool], marker: Marker) -> None:
    """Decides the points named, and leaves the others as they are."""
    with writing(submission):
        rubric = rubric_of(submission)
        if not earned.keys() <= {point.id for point in rubric.points}:
            raise Refused("The rubric has changed since this page was opened. Reload it.", 409)
        before = {p.id: p for p in submission.grading.report.points} if submission.grading else {}
        points = [_decided(p, before.get(p.id), earned.get(p.id)) for p in rubric.points]
        report = rubric_report(rubric, points)
        grading = gradings.add(submission, marked_version(submission).id, report, marker)
        gradings.make_current(submission, grading)


def _decided(point: Point, before: PointResult | None, earned: bool | None) -> PointResult:
    before = before or PointResult(
        id=point.id, text=point.text, earned=False, uncertain=True, bonus=point.bonus
    )
    if earned is None:
        return before
    contradicted = before.contradicted and not before.uncertain and not earned
    # The model's evidence stays only where it supports the person's mark.
    supported = contradicted or (earned and not before.contradicted)
    return msgspec.structs.replace(
        before,
        earned=earned,
        uncertain=False,
        contradicted=contradicted,
        sentence=before.sentence if supported else "",
    )
