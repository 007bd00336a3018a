"""Runs one leased job to its end, whichever process took it."""

import time

from blinker import Namespace
from flask import current_app

from app.database import db, writing
from app.jobs import queue
from app.jobs.registry import TASKS, Work
from app.models.jobs import Job
from grader.kinds import Progress, Runtime

PROGRESS_INTERVAL = 0.2

given_up = Namespace().signal("given_up")
"""Sent with the job, in the transaction that sets it aside."""


def run(job: Job, runtime: Runtime) -> None:
    """A job that raises, or takes its process down, is tried again and finally set aside."""
    if job.tries > queue.MAX_TRIES:
        with writing():
            queue.set_aside(job)
            given_up.send(job)
        return
    try:
        result = TASKS[job.task].run(Work(job, runtime, _progress_of(job)), **job.arguments)
        queue.finish(job, result)
    except Exception:
        current_app.logger.exception("Job %d (%s) failed on try %d", job.id, job.task, job.tries)
        db.session.rollback()
        queue.retry_later(job)


def _progress_of(job: Job) -> Progress:
    last = 0.0

    def progress(step: str, share: float) -> None:
        nonlocal last
        if time.monotonic() - last > PROGRESS_INTERVAL:
            last = time.monotonic()
            queue.report_progress(job, step, share)

    return progress
