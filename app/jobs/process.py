"""A whole grading process: `centroid worker`, or the one beside `centroid serve`."""

import gc
import logging
import signal
from collections.abc import Collection

from flask import Flask

from app import bundled
from app.jobs import broker, workers
from app.jobs.dispatcher import Dispatcher
from app.models.jobs import Lane
from grader.sandbox import Sandbox, unavailable_reason

logger = logging.getLogger(__name__)


def work(app: Flask, lanes: Collection[Lane] = tuple(Lane)) -> None:
    """Works until SIGTERM or SIGINT, and then finishes the jobs in hand."""
    settings = app.config["SETTINGS"]
    with Sandbox() as sandbox:
        if Lane.CODE in lanes and not unavailable_reason():
            sandbox.warm(frozenset())
        dispatcher = Dispatcher(app, bundled.runtime(settings, sandbox), lanes)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: dispatcher.stop())
        if settings.broker_url:
            broker.listen(settings.broker_url, lanes, dispatcher.bell.ring)
            logger.info(
                "Worker %s is ready, with %s", workers.own_name(), bundled.library_versions()
            )
        gc.freeze()  # or a full collection would now and then hold up every job in hand
        dispatcher.run()
