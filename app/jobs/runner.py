"""Runs one leased job to its end, whichever process took it."""

import time

from blinker import Namespace
from flask import current_app

from app.database import db, is_outage, writing
from app.jobs import queue
from app.jobs.registry import TASKS, NotNow, Work
from app.models.jobs import Job
from app.operations import logs
from grader.kinds import Progress, Runtime

PROGRESS_INTERVAL = 0.2
VANISHED = "The process that ran it died or stopped answering."

given_up = Namespace().signal("given_up")
"""Sent with the job, in the transaction that sets it aside."""


def run(job: Job, runtime: Runtime) -> None:
    """A job that raises, or takes its process down, is tried again and finally set aside.

    An outage of the database is raised instead: the caller owes the job a `queue.postpone`.
    """
    if job.tries > queue.MAX_TRIES:
        _give_up(job, VANISHED)
        return
    try:
        result = TASKS[job.task].run(Work(job, runtime, _progress_of(job)), **job.arguments)
        queue.finish(job, result)
    except NotNow:
        queue.postpone(job)
    except Exception as error:
        if is_outage(error):
            raise
        current_app.logger.exception("Job %d (%s) failed on try %d", job.id, job.task, job.tries)
        db.session.rollback()
        (queue.retry_later if job.tries < queue.MAX_TRIES else _give_up)(job, logs.describe(error))


def _give_up(job: Job, failure: str) -> None:
    with writing():
        if queue.set_aside(job, failure):
            current_app.logger.error("Job %d (%s) is set aside: %s", job.id, job.task, failure)
            given_up.send(job)


def _progress_of(job: Job) -> Progress:
    last = 0.0

    def progress(step: str, share: float) -> None:
        nonlocal last
        if time.monotonic() - last > PROGRESS_INTERVAL:
            last = time.monotonic()
            queue.report_progress(job, step, share)

    return progress
