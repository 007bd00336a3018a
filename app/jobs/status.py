"""What a waiting client is told of its job."""

import threading
import time
from typing import Any

import msgspec
import sqlalchemy as sa
from flask import url_for

from app.database import db
from app.jobs import queue
from app.jobs.registry import TASKS
from app.models.jobs import Job, State

MAX_WAITERS = 4
"""Of a web worker's threads. Further clients are answered at once, and ask again."""
WAIT_SECONDS = 1.0
NEAR_THE_FRONT = 8
"""A job further back than this is not waited for."""
GAVE_UP = "This failed on our side, however often we tried. It has been set aside for staff."

_STATE = sa.select(Job.state).where(Job.id == sa.bindparam("id"))
_waiters = threading.Semaphore(MAX_WAITERS)


def wait(job: Job) -> bool:
    """Waits briefly, so that a quick job is answered in the same request. Says if it has ended."""
    if job.state == State.OPEN and _waiters.acquire(blocking=False):
        try:
            start = time.monotonic()
            while (waited := time.monotonic() - start) < WAIT_SECONDS:
                time.sleep(max(0.004, waited / 10))
                if db.session.connection().scalar(_STATE, {"id": job.id}) != State.OPEN:
                    break
        finally:
            _waiters.release()
        db.session.refresh(job)
    return job.state != State.OPEN


def describe(job: Job) -> dict[str, Any]:
    """The JSON that `follow` in the browser code understands."""
    position = queue.position(job) if job.state == State.OPEN else 0
    if position > NEAR_THE_FRONT or not wait(job):
        return {
            "done": False,
            "url": url_for("jobs.show", job_id=job.id),
            "position": 0 if job.tries else position,
            "step": job.step,
            "progress": job.progress,
        }
    if job.state == State.SET_ASIDE and job.submission_id is None:
        return {"done": True, "failure": GAVE_UP}
    if present := TASKS[job.task].present:
        return {"done": True, **present(job)}
    return {"done": True, "result": msgspec.json.decode(job.result or b"null")}
