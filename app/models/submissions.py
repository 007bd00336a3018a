from datetime import datetime
from enum import StrEnum

import msgspec
from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.accounts import User
from app.models.base import Base, now
from app.models.exercises import Exercise, Version
from grader.report import Report, Verdict

PRACTICE = ""
"""The context of work done for its own sake. Others read like `assignment-12`."""


class Marker(StrEnum):
    """Who decided a grading."""

    GRADER = "grader"
    LEARNER = "learner"
    STAFF = "staff"


class Submission(Base):
    __tablename__ = "submissions"
    __table_args__ = (
        UniqueConstraint("user_id", "key"),
        Index(None, "user_id", "exercise_id", "context"),
        # Holds all that scoring reads, so that a gradebook never touches the table itself.
        Index(
            "ix_submissions_scoring",
            *("context", "exercise_id", "user_id"),
            *("spends_attempt", "created_at", "verdict", "score"),
        ),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    exercise_id: Mapped[int] = mapped_column(ForeignKey("exercises.id"))
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    context: Mapped[str] = mapped_column(default=PRACTICE)
    key: Mapped[str]
    """Chosen by the client, so that a repeated request makes one submission."""
    variant: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime] = mapped_column(default=now)
    """When it arrived."""

    # The current grading and a copy of its outcome, so that lists and totals need no join.
    grading_id: Mapped[int | None]
    verdict: Mapped[Verdict | None]
    score: Mapped[float | None]
    mistake: Mapped[str | None]
    behaviour: Mapped[str] = mapped_column(default="")
    spends_attempt: Mapped[bool] = mapped_column(default=True)

    text: Mapped[str]

    user: Mapped[User] = relationship()
    exercise: Mapped[Exercise] = relationship()
    version: Mapped[Version] = relationship()
    grading: Mapped[Grading | None] = relationship(
        primaryjoin="foreign(Submission.grading_id) == Grading.id", viewonly=True
    )


class Grading(Base):
    """One judgement of a submission. Rows are only ever added."""

    __tablename__ = "gradings"

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), index=True
    )
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    marker: Mapped[Marker] = mapped_column(default=Marker.GRADER)
    verdict: Mapped[Verdict]
    score: Mapped[float]
    mistake: Mapped[str | None]
    behaviour: Mapped[str]
    spends_attempt: Mapped[bool]
    created_at: Mapped[datetime] = mapped_column(default=now)
    report_json: Mapped[bytes]

    version: Mapped[Version] = relationship()

    @property
    def report(self) -> Report:
        return msgspec.json.decode(self.report_json, type=Report)


class Draft(Base):
    """An answer as the learner last left it."""

    __tablename__ = "drafts"

    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True
    )
    exercise_id: Mapped[int] = mapped_column(
        ForeignKey("exercises.id", ondelete="CASCADE"), primary_key=True
    )
    context: Mapped[str] = mapped_column(primary_key=True)
    revision: Mapped[int] = mapped_column(default=0)
    saved_at: Mapped[datetime] = mapped_column(default=now)
    text: Mapped[str]

    def goes_beyond(self, last: Submission | None) -> bool:
        """Whether it holds work done since the last submission, to hand in when time is up."""
        is_newer = last is None or (last.text != self.text and last.created_at <= self.saved_at)
        return is_newer and bool(self.text.strip())
