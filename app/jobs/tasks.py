from datetime import timedelta

import sqlalchemy as sa

from app.database import db, writing
from app.jobs.registry import chore
from app.models.base import now
from app.models.jobs import Job, State, Worker

KEPT = timedelta(minutes=30)
KEPT_ASIDE = timedelta(days=14)


@chore(every=timedelta(minutes=1))
def forget_finished_jobs() -> None:
    """A submission's job that was set aside stays until somebody retries it."""
    done = (Job.state == State.DONE) & (Job.finished_at < now() - KEPT)
    stale = (Job.state == State.SET_ASIDE) & (Job.finished_at < now() - KEPT_ASIDE)
    with writing(durable=False):
        connection = db.session.connection()
        connection.execute(sa.delete(Job).where(done | stale & Job.submission_id.is_(None)))
        connection.execute(sa.delete(Worker).where(Worker.seen_at < now() - KEPT))
