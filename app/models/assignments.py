from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.accounts import User, new_secret
from app.models.base import Base, now
from app.models.courses import Course
from app.models.exercises import Exercise, Version

CONTEXT = "assignment"


class Keep(StrEnum):
    """Which of a learner's attempts gives the score."""

    BEST = "best"
    LAST = "last"


class Release(StrEnum):
    """When learners see their feedback and scores."""

    AT_ONCE = "at_once"
    AT_CLOSE = "at_close"
    HELD = "held"


class Assignment(Base):
    __tablename__ = "assignments"
    # Submissions name it in their context, so its id must never pass to another.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), index=True)
    title: Mapped[str]
    instructions: Mapped[str] = mapped_column(default="")
    published: Mapped[bool] = mapped_column(default=False)
    points: Mapped[float] = mapped_column(default=100.0)
    """What full marks are worth, in the course's total and in exports."""
    opens_at: Mapped[datetime]
    due_at: Mapped[datetime]
    closes_at: Mapped[datetime]
    minutes: Mapped[int | None]
    """A time limit, which makes it an exam."""
    late_penalty: Mapped[float] = mapped_column(default=0.0)
    """Per cent of the score, for each day or part of one."""
    slip_days: Mapped[int] = mapped_column(default=0)
    """The most that a learner may spend on it."""
    attempts: Mapped[int | None]
    keep: Mapped[Keep] = mapped_column(default=Keep.BEST)
    drop_lowest: Mapped[int] = mapped_column(default=0)
    counterexamples: Mapped[bool] = mapped_column(default=True)
    """Whether learners get them, and may run inputs of their own. Never in an exam."""
    release: Mapped[Release] = mapped_column(default=Release.AT_ONCE)
    released: Mapped[bool] = mapped_column(default=False)
    """Whether staff have given feedback out, whatever `release` says."""
    draws: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """How many items each learner gets from each pool, by its name. One, if it is not here."""
    seed: Mapped[str] = mapped_column(default=new_secret)
    """Keeps learners from foreseeing their draws."""

    course: Mapped[Course] = relationship()
    items: Mapped[list[Item]] = relationship(
        back_populates="assignment",
        order_by="Item.position, Item.id",
        cascade="all, delete-orphan",
        passive_deletes=True,
    )

    @property
    def context(self) -> str:
        """What its submissions and drafts are filed under."""
        return f"{CONTEXT}-{self.id}"

    @property
    def is_exam(self) -> bool:
        return self.minutes is not None


class Item(Base):
    """An exercise in an assignment, held at one version."""

    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("assignment_id", "exercise_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"))
    exercise_id: Mapped[int] = mapped_column(ForeignKey("exercises.id"), index=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    position: Mapped[int] = mapped_column(default=0)
    weight: Mapped[float] = mapped_column(default=1.0)
    pool: Mapped[str] = mapped_column(default="")
    """An item in no pool goes to every learner."""

    assignment: Mapped[Assignment] = relationship(back_populates="items")
    exercise: Mapped[Exercise] = relationship(lazy="joined", innerjoin=True)
    version: Mapped[Version] = relationship()


class Extension(Base):
    """What one learner is allowed beyond an assignment's terms."""

    __tablename__ = "extensions"

    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    due_at: Mapped[datetime | None]
    extra_minutes: Mapped[int] = mapped_column(default=0)
    extra_attempts: Mapped[int] = mapped_column(default=0)


class Sitting(Base):
    """One learner's go at a timed exam."""

    __tablename__ = "sittings"

    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    started_at: Mapped[datetime] = mapped_column(default=now)
    finished_at: Mapped[datetime | None]
    """When the learner handed in, if that was before time ran out."""
    collected: Mapped[bool] = mapped_column(default=False, index=True)
    """Whether the saved drafts have been submitted."""

    assignment: Mapped[Assignment] = relationship()
    user: Mapped[User] = relationship()


class Override(Base):
    """Staff's word on one learner's item. With neither score nor excuse, it is only a comment."""

    __tablename__ = "overrides"

    item_id: Mapped[int] = mapped_column(
        ForeignKey("items.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    score: Mapped[float | None]
    """From 0 to 1. It replaces the attempts' score, and takes no late penalty."""
    excused: Mapped[bool] = mapped_column(default=False)
    comment: Mapped[str] = mapped_column(default="")
