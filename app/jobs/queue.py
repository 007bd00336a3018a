"""The queue is the `jobs` table. A job is taken on a lease, so a crash only delays it."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

import msgspec
import sqlalchemy as sa

from app.database import db, writing
from app.jobs import wake
from app.jobs.registry import Task
from app.models.base import now
from app.models.jobs import Job, Lane, Priority, State

LEASE = timedelta(seconds=15)
MAX_TRIES = 5

_ORDER = (Job.priority, Job.turn, Job.id)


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

    An owner's jobs run one at a time, so give bulk work none.
    """
    waiting = sa.select(sa.func.count()).where(Job.owner_id == owner_id, Job.state == State.OPEN)
    job = Job(
        task=task.name,
        lane=lane or task.lane,
        priority=task.priority if priority is None else priority,
        turn=0 if owner_id is None else waiting.scalar_subquery(),
        owner_id=owner_id,
        submission_id=submission_id,
        arguments=arguments,
    )
    with writing():
        db.session.add(job)
        wake.after_commit(job.lane)
    return job


def claim(
    lane: Lane, lowest: Priority = Priority.REGRADE, busy_owners: Collection[int] = ()
) -> Job | None:
    """Leases the job whose turn it is."""
    first = (
        sa.select(Job.id)
        .where(Job.state == State.OPEN, Job.lane == lane, Job.priority <= lowest)
        .where(Job.leased_until.is_(None) | (Job.leased_until <= now()))
        .where(Job.owner_id.is_(None) | Job.owner_id.not_in(busy_owners))
        .order_by(*_ORDER)
        .limit(1)
        .with_for_update(skip_locked=True)
    )
    lease = sa.update(Job).where(Job.id == first.scalar_subquery()).returning(Job)
    with writing():
        return db.session.scalar(
            lease.values(tries=Job.tries + 1, leased_until=now() + LEASE),
            execution_options={"synchronize_session": False, "populate_existing": True},
        )


def renew(job_ids: Collection[int]) -> None:
    _change(Job.id.in_(job_ids), leased_until=now() + LEASE)


def report_progress(job: Job, step: str, progress: float) -> None:
    _change(Job.id == job.id, step=step, progress=progress)


def finish(job: Job, result: object) -> None:
    result = msgspec.json.encode(result)
    _change(Job.id == job.id, state=State.DONE, finished_at=now(), result=result)


def retry_later(job: Job) -> None:
    _change(Job.id == job.id, leased_until=now() + timedelta(seconds=0.1 * 3 ** (job.tries - 1)))


def set_aside(job: Job) -> None:
    _change(Job.id == job.id, state=State.SET_ASIDE, finished_at=now())


def position(job: Job) -> int:
    """The job's place in its lane, from 1, or 0 once it has been taken."""
    if job.tries:
        return 0
    ahead = sa.select(sa.func.count()).where(
        Job.state == State.OPEN,
        Job.lane == job.lane,
        sa.tuple_(*_ORDER) <= (job.priority, job.turn, job.id),
    )
    return db.session.scalar(ahead) or 0


def _change(which: sa.ColumnElement[bool], **values: object) -> None:
    with writing():
        db.session.execute(
            sa.update(Job).where(which, Job.state == State.OPEN).values(values),
            execution_options={"synchronize_session": False},
        )
