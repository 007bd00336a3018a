"""Runs chores on their schedules."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from flask import Flask

TICK = 0.5


@contextmanager
def running(app: Flask, chores: Mapping[Callable[[], object], timedelta]) -> Iterator[None]:
    """Keeps the chores going, on one thread, for the length of the block."""
    stop = threading.Event()
    due = dict.fromkeys(chores, 0.0)

    def keep() -> None:
        while not stop.wait(TICK):
            for chore in due:
                if time.monotonic() >= due[chore]:
                    due[chore] = time.monotonic() + chores[chore].total_seconds()
                    attempt(app, chore)

    thread = threading.Thread(target=keep)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def attempt(app: Flask, chore: Callable[[], object]) -> None:
    try:
        with app.app_context():
            chore()
    except Exception:
        app.logger.exception("The chore %s failed", chore.__name__)
