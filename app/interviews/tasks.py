from datetime import timedelta

import sqlalchemy as sa

from app.database import db
from app.interviews import lifecycle
from app.jobs.registry import chore
from app.models.base import now
from app.models.interviews import Interview


@chore(every=timedelta(seconds=1))
def finish_expired_interviews() -> None:
    expired = sa.select(Interview).where(Interview.finished_at.is_(None), Interview.ends_at < now())
    for interview in db.session.scalars(expired).all():
        lifecycle.finish(interview.user, interview.id)
