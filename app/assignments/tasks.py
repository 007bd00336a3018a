import time
from datetime import timedelta

from flask import current_app
from werkzeug.exceptions import HTTPException

from app.assignments import exams
from app.jobs.registry import chore

TURN_SECONDS = 2.0
"""When a whole hall's time ends at once, other chores must still get their turns."""


@chore(timedelta(seconds=2))
def collect_exams() -> None:
    stop = time.monotonic() + TURN_SECONDS
    for assignment, user in exams.ended():
        try:
            exams.collect(assignment, user)
        except HTTPException as error:
            current_app.logger.error("User %d's exam waits to be collected: %s", user.id, error)
        if time.monotonic() > stop:
            return
