"""Tells grading processes that a lane has work. A lost signal costs a second, never a job."""

import os
import select
from contextlib import suppress

from sqlalchemy import event
from sqlalchemy.orm import Session

from app import current
from app.database import db
from app.jobs import broker
from app.models.jobs import Lane
from app.settings import Settings

PIPE = "wake"
_LANES = list(Lane)


class Bell:
    """What a dispatcher sleeps on. Without a broker, any process of this host can ring it."""

    def __init__(self, settings: Settings) -> None:
        if settings.broker_url:
            self._reader, self._writer = os.pipe()
        else:
            with suppress(FileExistsError):
                os.mkfifo(settings.data / PIPE, 0o600)
            # Open for writing too, so that reading never meets the end of the file.
            self._reader = os.open(settings.data / PIPE, os.O_RDWR)
            self._writer = os.dup(self._reader)
        os.set_blocking(self._writer, False)

    def ring(self, lane: Lane) -> None:
        _ring(self._writer, lane)

    def wait(self, seconds: float) -> set[Lane]:
        """The lanes that it has been rung for."""
        if select.select([self._reader], [], [], seconds)[0]:
            with suppress(BlockingIOError):
                return {_LANES[number] for number in os.read(self._reader, 65536)}
        return set()

    def __del__(self) -> None:
        os.close(self._reader)
        os.close(self._writer)


def after_commit(lane: Lane) -> None:
    db.session.info.setdefault("lanes", set()).add(lane)


@event.listens_for(Session, "after_commit")
def _wake(session: Session) -> None:
    for lane in session.info.pop("lanes", ()):
        settings = current.settings()
        if settings.broker_url:
            broker.announce(settings.broker_url, lane)
            continue
        with suppress(OSError):  # with no reader, there is nobody to tell
            pipe = os.open(settings.data / PIPE, os.O_WRONLY | os.O_NONBLOCK)
            _ring(pipe, lane)
            os.close(pipe)


def _ring(pipe: int, lane: Lane) -> None:
    with suppress(BlockingIOError, BrokenPipeError):
        os.write(pipe, bytes([_LANES.index(lane)]))
