"""Fetching the marking model on first need, in one job that every learner shares."""

from enum import StrEnum

import msgspec
import sqlalchemy as sa

from app import current
from app.database import db, writing
from app.jobs import queue
from app.models.jobs import Job, State
from app.written.tasks import prepare_marker
from grader import written


class Readiness(StrEnum):
    READY = "ready"
    UNASKED = "unasked"
    PREPARING = "preparing"
    MISSING = "missing"
    """The last try failed. There is another once the queue has forgotten that one."""


class Status(msgspec.Struct, frozen=True):
    readiness: Readiness
    step: str = ""
    progress: float = 0.0


def status() -> Status:
    if written.is_ready(current.settings().model_folder):
        return Status(Readiness.READY)
    # The model may be on another machine, so the job has the last word.
    jobs = sa.select(Job).filter_by(owner_id=None, task=prepare_marker.name)
    job = db.session.scalar(jobs.order_by(Job.id.desc()).limit(1))
    if job is None:
        return Status(Readiness.UNASKED)
    if job.state == State.OPEN:
        return Status(Readiness.PREPARING, job.step, job.progress)
    succeeded = job.result is not None and msgspec.json.decode(job.result)
    return Status(Readiness.READY if succeeded else Readiness.MISSING)


def ask_for() -> None:
    with writing():
        if status().readiness == Readiness.UNASKED:
            queue.enqueue(prepare_marker, None)
