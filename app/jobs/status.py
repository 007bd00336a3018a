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
GAVE_UP = "This failed on our side, however often we tried. It has been set aside for staff."

_waiters = threading.Semaphore(MAX_WAITERS)


def wait(job: Job) -> bool:
    """Waits briefly, so that a quick job is answered in the same request. Says if it has ended."""
    if job.state == State.OPEN and _waiters.acquire(blocking=False):
        try:
            state = sa.select(Job.state).where(Job.id == job.id)
            start = time.monotonic()
            while (waited := time.monotonic() - start) < WAIT_SECONDS:
                time.sleep(max(0.003, waited / 10))
                if db.session.scalar(state) != State.OPEN:
                    break
        finally:
            _waiters.release()
        db.session.refresh(job)
    return job.state != State.OPEN


def describe(job: Job) -> dict[str, Any]:
    """The JSON that `follow` in the browser code understands."""
    if not wait(job):
        return {
            "done": False,
            "url": url_for("jobs.show", job_id=job.id),
            "position": queue.position(job),
            "step": job.step,
            "progress": job.progress,
        }
    if job.state == State.SET_ASIDE and job.submission_id is None:
        return {"done": True, "failure": GAVE_UP}
    if present := TASKS[job.task].present:
        return {"done": True, **present(job)}
    return {"done": True, "result": msgspec.json.decode(job.result or b"null")}
