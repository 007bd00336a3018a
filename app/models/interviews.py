from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy import ForeignKey
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.accounts import User
from app.models.base import Base
from app.models.exercises import Version

INTERVIEW = "interview"
"""The prefix of mock interviews' contexts."""


class Format(StrEnum):
    """How a task is put, in the order in which an interview asks them."""

    CHOICE = "choice"
    WRITTEN = "written"
    NUMBER = "number"
    BUG = "bug"
    CODE = "code"


class Interview(Base):
    __tablename__ = "interviews"
    # Its id names a context, which must never pass to another interview.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    started_at: Mapped[datetime]
    ends_at: Mapped[datetime]
    finished_at: Mapped[datetime | None] = mapped_column(index=True)
    """Set once the drafts have been submitted. Until then all results are held back."""

    user: Mapped[User] = relationship()
    tasks: Mapped[list[InterviewTask]] = relationship(
        order_by="InterviewTask.number", cascade="all, delete-orphan", passive_deletes=True
    )

    @hybrid_property
    def context(self) -> str:
        return f"{INTERVIEW}-{self.id}"

    @context.inplace.expression
    @classmethod
    def _context(cls) -> sa.ColumnElement[str]:
        return sa.literal(f"{INTERVIEW}-") + sa.cast(cls.id, sa.Text)

    @property
    def minutes(self) -> int:
        return round((self.ends_at - self.started_at).total_seconds() / 60)

    def is_over(self, at: datetime) -> bool:
        return self.finished_at is not None or at > self.ends_at


class InterviewTask(Base):
    """An exercise as one interview puts it. No interview has the same exercise twice."""

    __tablename__ = "interview_tasks"

    interview_id: Mapped[int] = mapped_column(
        ForeignKey("interviews.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    version_id: Mapped[int] = mapped_column(
        ForeignKey("versions.id", ondelete="CASCADE"), index=True
    )
    format: Mapped[Format]
    minutes: Mapped[int]
    """The time that the plan allows for it. Only the whole interview's is enforced."""
    variant: Mapped[int]
    """Which draw of a quiz question is asked, or which known mistake is the bug."""

    version: Mapped[Version] = relationship()
