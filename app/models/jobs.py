from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, now


class Lane(StrEnum):
    """Lanes run side by side, so that marking text never holds up grading code."""

    CODE = "code"
    TEXT = "text"


class Priority(IntEnum):
    """Lower goes first."""

    INSTANT = 0
    LIVE = 1
    PUBLISH = 2
    REGRADE = 3


class State(StrEnum):
    OPEN = "open"
    DONE = "done"
    SET_ASIDE = "set_aside"
    """It failed every time it was tried, and waits for staff."""


class Job(Base):
    """Work for a grading process. The open rows are the queue."""

    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "state", "lane", "priority", "turn", "id"),
        Index(None, "owner_id", "state", "lane"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    task: Mapped[str]
    state: Mapped[State] = mapped_column(default=State.OPEN)
    lane: Mapped[Lane]
    priority: Mapped[int]
    turn: Mapped[int]
    """How many open jobs the owner already had: everyone's first goes before anyone's second."""
    owner_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    submission_id: Mapped[int | None] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), index=True
    )
    tries: Mapped[int] = mapped_column(default=0)
    leased_until: Mapped[datetime | None]
    """Nobody else takes the job before this time."""
    running: Mapped[bool] = mapped_column(default=False)
    """Whether the lease is a worker's, and not just a pause between tries."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]
    failure: Mapped[str] = mapped_column(default="")
    """What went wrong on the last try. For staff only."""
    step: Mapped[str] = mapped_column(default="")
    progress: Mapped[float] = mapped_column(default=0.0)
    arguments: Mapped[dict[str, Any]]
    result: Mapped[bytes | None]
    """As JSON."""


class Worker(Base):
    """A grading process, for as long as it keeps reporting."""

    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(primary_key=True)
    lane: Mapped[Lane] = mapped_column(primary_key=True)
    library_versions: Mapped[str]
    seen_at: Mapped[datetime]
