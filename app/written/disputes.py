"""Objections to marks that count for credit. Staff settle them through `marks.remark`."""

import sqlalchemy as sa

from app.database import db, writing
from app.errors import Refused
from app.models.submissions import Submission
from app.models.written import Dispute

MAX_REASON = 1000


def by_point(submission: Submission) -> dict[str, Dispute]:
    found = db.session.scalars(sa.select(Dispute).filter_by(submission_id=submission.id))
    return {dispute.point_id: dispute for dispute in found}


def lodge(submission: Submission, point_id: str, reason: str) -> None:
    reason = reason.replace("\r\n", "\n").strip()
    if not 0 < len(reason) <= MAX_REASON:
        raise Refused(f"Say why the mark is wrong, in up to {MAX_REASON:,} characters.")
    with writing(submission):
        if point_id in by_point(submission):
            raise Refused("You have already disputed this point.", 409)
        db.session.add(Dispute(submission_id=submission.id, point_id=point_id, reason=reason))
