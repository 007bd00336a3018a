"""What a waiting client is told of its job."""

import threading
import time
from typing import Any

import msgspec
import sqlalchemy as sa
from flask import request, url_for

from app.database import db
from app.jobs import queue
from app.jobs.registry import TASKS
from app.models.jobs import Job, State

MAX_WAITERS = 4
"""Of a web worker's threads. Further clients are answered at once, and ask again."""
WAIT_SECONDS = 1.0
NEAR_THE_FRONT = 8
"""A job further back than this is not waited for."""
FIRST_GUESS_MS = 40
"""For each place in the queue."""
MAX_PAUSE_MS = 20_000
GAVE_UP = "This failed on our side, however often we tried. It has been set aside for staff."

_STATE = sa.select(Job.state).where(Job.id == sa.bindparam("id"))
_waiters = threading.Semaphore(MAX_WAITERS)


def wait(job: Job, position: int = 0) -> bool:
    """Waits briefly, so that a quick job is answered in the same request. Says if it has ended."""
    if job.state == State.OPEN and _waiters.acquire(blocking=False):
        try:
            start = time.monotonic()
            while (waited := time.monotonic() - start) < WAIT_SECONDS:
                time.sleep(0.003 + 0.01 * max(0, position - 1) + waited / 25)
                if db.session.connection().scalar(_STATE, {"id": job.id}) != State.OPEN:
                    break
        finally:
            _waiters.release()
        db.session.refresh(job)
    return job.state != State.OPEN


def describe(job: Job) -> dict[str, Any]:
    """The JSON that `follow` in the browser code understands."""
    position = queue.position(job) if job.state == State.OPEN else 0
    if position > NEAR_THE_FRONT or not wait(job, position):
        return _waiting(job, 0 if job.tries else position)
    if job.state == State.SET_ASIDE and job.submission_id is None:
        return {"done": True, "failure": GAVE_UP}
    if present := TASKS[job.task].present:
        return {"done": True, **present(job)}
    return {"done": True, "result": msgspec.json.decode(job.result or b"null")}


def _waiting(job: Job, position: int) -> dict[str, Any]:
    """Asks the client back when the job should be done, at the pace at which it has moved up.

    Asking more often would only take the server's time from grading.
    """
    clock = int(time.time() * 1000)
    gained = request.args.get("was", 0, type=int) - position
    elapsed = clock - request.args.get("at", 0, type=int)
    each_place = elapsed // gained if gained > 0 else FIRST_GUESS_MS
    progress: dict[str, Any] = {"was": position, "at": clock} if position > NEAR_THE_FRONT else {}
    return {
        "done": False,
        "url": url_for("jobs.show", job_id=job.id, **progress),
        "pause": min(100 + max(0, each_place) * position, MAX_PAUSE_MS),
        "position": position,
        "step": job.step,
        "progress": job.progress,
    }
