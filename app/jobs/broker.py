"""Celery, which carries word of new work to the workers of other hosts.

A message names only a lane. The job stays in the database, where the worker that is told takes
whichever has its turn, so the broker holds no learner's work and may lose or repeat anything.
"""

import logging
import os
import threading
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from app.models.jobs import Lane
from app.operations import logs

TASK = "centroid.take_work"
PATIENCE_SECONDS = 2

logger = logging.getLogger(__name__)


def queue_of(lane: Lane) -> str:
    return f"centroid.{lane}"


def _celery(url: str) -> Any:
    from celery import Celery  # a server with no broker never pays for loading it

    celery = Celery("centroid", broker=url, set_as_current=False)
    celery.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        broker_connection_timeout=PATIENCE_SECONDS,
        broker_connection_max_retries=None,
        broker_transport_options={
            "socket_timeout": PATIENCE_SECONDS,
            "socket_connect_timeout": PATIENCE_SECONDS,
            "max_retries": 0,
        },
    )
    return celery


class _Announcer:
    """Sends from a thread of its own, so that a slow or dead broker holds up no request."""

    def __init__(self, url: str) -> None:
        self._celery = cache(lambda: _celery(url))
        self._thread = ThreadPoolExecutor(1)
        self._unsent: set[Lane] = set()

    def announce(self, lane: Lane) -> None:
        if lane not in self._unsent:
            self._unsent.add(lane)
            self._thread.submit(self._send, lane)

    def _send(self, lane: Lane) -> None:
        self._unsent.discard(lane)
        try:
            self._celery().send_task(TASK, [lane.value], queue=queue_of(lane))
        except Exception as error:
            logger.warning("The broker took no message: %s", logs.describe(error))


@cache
def _announcer(url: str, pid: int) -> _Announcer:
    """One for each process, since a thread does not cross a fork."""
    return _Announcer(url)


def announce(url: str, lane: Lane) -> None:
    _announcer(url, os.getpid()).announce(lane)


def listen(url: str, lanes: Collection[Lane], on_work: Callable[[Lane], None]) -> None:
    """Runs a Celery worker beside the caller, for as long as the process lives."""

    def take_work(lane: str) -> None:
        on_work(Lane(lane))

    celery = _celery(url)
    celery.set_default()  # where the thread below looks for its tasks
    celery.task(name=TASK, shared=False)(take_work)
    worker = celery.WorkController(
        queues=[queue_of(lane) for lane in lanes],
        pool="solo",
        concurrency=1,
        without_heartbeat=True,
    )
    threading.Thread(target=worker.start, daemon=True).start()


def is_reachable(url: str) -> bool:
    try:
        with _celery(url).connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except Exception:
        return False
    return True


def warn_if_away(url: str) -> None:
    """A broker that is away slows grading, and stops nothing."""
    if not is_reachable(url):
        logger.warning("The broker does not answer. Until it does, workers poll the database.")
