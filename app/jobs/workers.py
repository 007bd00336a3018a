"""Which grading processes are alive, by their own reports."""

import os
import socket
from collections.abc import Collection

import sqlalchemy as sa

from app import bundled
from app.database import db, writing
from app.jobs.queue import LEASE
from app.models.base import now
from app.models.jobs import Lane, Worker


def own_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def report(lanes: Collection[Lane]) -> None:
    """Says which lanes this process serves: none, when it leaves."""
    about = {"name": own_name(), "library_versions": bundled.library_versions(), "seen_at": now()}
    with writing(durable=False):
        db.session.execute(sa.delete(Worker).where(Worker.name == own_name()))
        for lane in lanes:
            db.session.execute(sa.insert(Worker).values(lane=lane, **about))


def alive() -> sa.Select[Worker]:
    recent = sa.select(Worker).where(Worker.seen_at > now() - LEASE)
    return recent.order_by(Worker.name, Worker.lane)
