from datetime import timedelta

import sqlalchemy as sa

from app.database import db, writing
from app.jobs.registry import chore
from app.models.base import now
from app.models.jobs import Job, State

KEPT = timedelta(minutes=30)


@chore(every=timedelta(minutes=1))
def forget_finished_jobs() -> None:
    with writing():
        db.session.execute(
            sa.delete(Job).where(Job.state == State.DONE, Job.finished_at < now() - KEPT)
        )
