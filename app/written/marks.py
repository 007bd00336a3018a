"""A person's marks on a written answer, in place of the model's."""

from collections.abc import Collection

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
from grader.written import Point, rubric_report


def marked_version(submission: Submission) -> Version:
    """The version whose rubric the current marks follow. A regrade may have changed it."""
    return db.session.get_one(Version, (submission.grading or submission).version_id)


def remark(
    submission: Submission, earned_point_ids: Collection[str], marker: Marker, reply: str = ""
) -> None:
    """Decides every point. Marks from staff also settle the open disputes, with `reply`."""
    with writing(submission):
        version = marked_version(submission)
        built = versions.built_of(version)
        if not set(earned_point_ids) <= {point.id for point in built.points}:
            raise Refused("The rubric has changed since this page was opened. Reload it.", 409)
        before = {p.id: p for p in submission.grading.report.points} if submission.grading else {}
        points = [_decided(p, before.get(p.id), p.id in earned_point_ids) for p in built.points]
        grading = gradings.add(submission, version.id, rubric_report(built, points), marker)
        gradings.make_current(submission, grading)
        if marker == Marker.STAFF:
            db.session.execute(
                sa.update(Dispute)
                .filter_by(submission_id=submission.id, resolved_at=None)
                .values(resolved_at=now(), reply=reply)
            )


def _decided(point: Point, before: PointResult | None, earned: bool) -> PointResult:
    """The model's evidence stays only where the person agrees with the model."""
    if before and before.earned == earned:
        contradicted = before.contradicted and not before.uncertain
        sentence = before.sentence if earned or contradicted else ""
        return msgspec.structs.replace(
            before, uncertain=False, contradicted=contradicted, sentence=sentence
        )
    return PointResult(id=point.id, text=point.text, earned=earned, bonus=point.bonus)
