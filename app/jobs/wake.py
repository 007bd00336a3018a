"""Tells a grading process that there is work. A lost signal costs a second, never a job."""

import os
from contextlib import suppress
from pathlib import Path

from sqlalchemy import event
from sqlalchemy.orm import Session

from app import current
from app.database import db
from app.models.jobs import Lane
from app.settings import Settings


def pipe_path(settings: Settings) -> Path:
    return settings.data / "wake"


def after_commit(lane: Lane) -> None:
    db.session.info.setdefault("lanes", []).append(lane)


@event.listens_for(Session, "after_commit")
def _wake(session: Session) -> None:
    if session.info.pop("lanes", None):
        # With no reader, or a full pipe, there is nobody who needs telling.
        with suppress(OSError):
            pipe = os.open(pipe_path(current.settings()), os.O_WRONLY | os.O_NONBLOCK)
            with open(pipe, "wb", buffering=0) as file:
                file.write(b".")
