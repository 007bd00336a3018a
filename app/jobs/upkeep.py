"""Runs the registered chores on their schedules."""

import threading
import time
from collections.abc import Callable, Mapping
from datetime import timedelta

from flask import Flask

TICK = 0.5


def run(
    app: Flask, chores: Mapping[Callable[[], object], timedelta], stop: threading.Event
) -> None:
    due = dict.fromkeys(chores, 0.0)
    while not stop.wait(TICK):
        for chore, every in chores.items():
            if time.monotonic() >= due[chore]:
                due[chore] = time.monotonic() + every.total_seconds()
                try:
                    with app.app_context():
                        chore()
                except Exception:
                    app.logger.exception("The chore %s failed", chore.__name__)
