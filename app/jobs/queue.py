"""The queue is the `jobs` table. A job is taken on a lease, so a crash only delays it.

Only adding a job waits for the disk. If a power cut undoes anything else, the job runs again.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.database import db, writing
from app.jobs import wake
from app.jobs.registry import Task
from app.models.base import now
from app.models.jobs import Job, Lane, Priority, State

LEASE = timedelta(seconds=15)
POSTPONEMENT = timedelta(seconds=1)
MAX_TRIES = 5
SUSPECT_TRIES = 2
"""A job that has failed this often may be what brings its process down."""

# Every submission runs these statements, and building one costs more than running it.
_ORDER = (Job.priority, Job.turn, Job.id)
_NOW = sa.bindparam("now", type_=Job.leased_until.type)
_other = aliased(Job)
_OWNER_IS_BUSY = sa.exists().where(
    _other.owner_id == Job.owner_id,
    _other.state == State.OPEN,
    _other.lane == Job.lane,
    _other.running,
    _other.leased_until > _NOW,
)
_FIRST = (
    sa.select(Job.id)
    .where(Job.state == State.OPEN, Job.lane == sa.bindparam("of_lane"))
    .where(Job.priority <= sa.bindparam("lowest"))
    .where(Job.leased_until.is_(None) | (Job.leased_until <= _NOW), ~_OWNER_IS_BUSY)
    .where((Job.tries < SUSPECT_TRIES) | sa.bindparam("suspects", type_=sa.Boolean))
    .order_by(*_ORDER)
    .limit(1)
    .with_for_update(skip_locked=True)
)
_CLAIM = (
    sa.update(Job)
    .where(Job.id == _FIRST.correlate(None).scalar_subquery())
    .values(tries=Job.tries + 1, running=True, started_at=_NOW, leased_until=sa.bindparam("until"))
    .returning(*Job.__table__.columns)
)
_CHANGE = sa.update(Job).where(Job.id == sa.bindparam("job_id"), Job.state == State.OPEN)
_WAITING = sa.select(sa.func.count()).where(
    Job.owner_id == sa.bindparam("owner_id"), Job.state == State.OPEN
)
_AHEAD = sa.select(sa.func.count()).where(
    Job.state == State.OPEN,
    Job.lane == sa.bindparam("lane"),
    sa.tuple_(*_ORDER) <= sa.tuple_(*(sa.bindparam(column.key) for column in _ORDER)),
    ~Job.running,
)


def enqueue(
    task: Task,
    owner_id: int | None,
    *,
    submission_id: int | None = None,
    lane: Lane | None = None,
    priority: Priority | None = None,
    **arguments: Any,
) -> Job:
    """Adds a job, as part of the caller's transaction if there is one.

    An owner's jobs run one at a time in each lane, so give bulk work none.
    """
    with writing():
        job = Job(
            task=task.name,
            lane=lane or task.lane,
            priority=task.priority if priority is None else priority,
            turn=db.session.scalar(_WAITING, {"owner_id": owner_id}) if owner_id else 0,
            owner_id=owner_id,
            submission_id=submission_id,
            arguments=arguments,
        )
        db.session.add(job)
        wake.after_commit(job.lane)
    return job


def claim(lane: Lane, lowest: Priority = Priority.REGRADE, suspects: bool = True) -> Job | None:
    """Leases the job whose turn it is. It belongs to no session, so any thread may have it."""
    asked = {"of_lane": lane, "lowest": int(lowest), "suspects": suspects}
    with writing(durable=False):
        times = {"now": now(), "until": now() + LEASE}
        row = db.session.connection().execute(_CLAIM, asked | times).mappings().one_or_none()
    return Job(**row) if row else None


def renew(job_ids: Collection[int]) -> None:
    held = sa.update(Job).where(Job.id.in_(job_ids), Job.running)
    with writing(durable=False):
        db.session.connection().execute(held.values(leased_until=now() + LEASE))


def report_progress(job: Job, step: str, progress: float) -> None:
    _change(job, step=step, progress=progress)


def finish(job: Job, result: object) -> None:
    result = msgspec.json.encode(result)
    _change(job, state=State.DONE, running=False, finished_at=now(), result=result)


def retry_later(job: Job, failure: str) -> None:
    pause = timedelta(seconds=0.1 * 3 ** (job.tries - 1))
    _change(job, running=False, leased_until=now() + pause, failure=failure)


def postpone(job: Job) -> None:
    """Gives the job back with its try, unless another worker has taken it meanwhile."""
    with writing(durable=False):
        db.session.connection().execute(
            _CHANGE.where(Job.tries == job.tries).values(
                tries=job.tries - 1, running=False, leased_until=now() + POSTPONEMENT
            ),
            {"job_id": job.id},
        )


def set_aside(job: Job, failure: str) -> bool:
    """Says whether the job was still open."""
    return _change(job, state=State.SET_ASIDE, running=False, finished_at=now(), failure=failure)


def position(job: Job) -> int:
    """The job's place among those that wait in its lane, from 1, or 0 once it has been taken."""
    if job.tries:
        return 0
    place = {"lane": job.lane, "priority": int(job.priority), "turn": job.turn, "id": job.id}
    return db.session.connection().scalar(_AHEAD, place) or 0


def _change(job: Job, **values: object) -> bool:
    with writing(durable=False):
        return db.session.connection().execute(_CHANGE, {"job_id": job.id, **values}).rowcount > 0
