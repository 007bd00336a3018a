"""Jobs that failed every time they were tried, for the pages of staff and administrators."""

import sqlalchemy as sa

from app.database import db, writing
from app.jobs import wake
from app.models.jobs import Job, State


def listed() -> sa.Select[Job]:
    """Newest first. Each job's `failure` says why."""
    return sa.select(Job).where(Job.state == State.SET_ASIDE).order_by(Job.id.desc())


def retry(*which: sa.ColumnElement[bool]) -> int:
    """Queues them afresh, such as `retry(Job.submission_id.in_(ids))`. Says how many there were."""
    reopen = (
        sa.update(Job)
        .where(Job.state == State.SET_ASIDE, *which)
        .values(state=State.OPEN, tries=0, leased_until=None, finished_at=None, failure="")
    )
    with writing():
        lanes = db.session.scalars(reopen.returning(Job.lane)).all()
        for lane in lanes:
            wake.after_commit(lane)
    return len(lanes)
