"""How grading is going. Read from the database, so that any one web process speaks for all."""

import statistics
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from app.database import db
from app.jobs import workers
from app.models.base import now
from app.models.jobs import Job, Lane, Priority, State
from app.models.submissions import Submission
from grader.report import Verdict

RECENT = timedelta(minutes=5)


@dataclass(frozen=True)
class LaneReading:
    lane: Lane
    workers: int
    waiting: int
    running: int
    set_aside: int
    oldest: float
    """The seconds for which the oldest waiting job has waited."""
    waits: dict[str, float]
    """The seconds that learners' recent jobs waited to start, by quantile."""


def of_lane(lane: Lane) -> LaneReading:
    def jobs(state: State) -> sa.Select[int]:
        return sa.select(sa.func.count()).where(Job.state == state, Job.lane == lane)

    waiting = jobs(State.OPEN).where(~Job.running | (Job.leased_until <= now()))
    running = jobs(State.OPEN).where(Job.running, Job.leased_until > now())
    since = db.session.scalar(waiting.with_only_columns(sa.func.min(Job.created_at)))
    return LaneReading(
        lane=lane,
        workers=len(db.session.scalars(workers.alive().filter_by(lane=lane)).all()),
        waiting=db.session.scalar(waiting) or 0,
        running=db.session.scalar(running) or 0,
        set_aside=db.session.scalar(jobs(State.SET_ASIDE)) or 0,
        oldest=(now() - since).total_seconds() if since else 0.0,
        waits=_waits(lane),
    )


def verdicts() -> Counter[Verdict]:
    """Of the submissions graded recently."""
    counted = (
        sa.select(Submission.verdict, sa.func.count())
        .join(Job, Job.submission_id == Submission.id)
        .where(*_recent())
        .group_by(Submission.verdict)
    )
    return Counter({verdict: count for verdict, count in db.session.execute(counted) if verdict})


def _recent() -> tuple[sa.ColumnElement[bool], ...]:
    ended = Job.state.in_([State.DONE, State.SET_ASIDE])
    return ended, Job.priority <= Priority.LIVE, Job.finished_at > now() - RECENT


def _waits(lane: Lane) -> dict[str, float]:
    times = sa.select(Job.created_at, Job.started_at).where(Job.lane == lane, *_recent())
    waits = [(end - start).total_seconds() for start, end in db.session.execute(times) if end]
    if not waits:
        return {}
    return {"0.5": statistics.median(waits), "0.95": sorted(waits)[int(0.95 * len(waits))]}
