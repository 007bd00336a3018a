from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.accounts import User
from app.models.assignments import Item
from app.models.base import Base, now
from app.models.courses import Course
from app.models.exercises import Version


class Action(StrEnum):
    OVERRIDE = "override"
    COMMENT = "comment"
    MARKS = "marks"
    REGRADE = "regrade"


class Change(Base):
    """A line of a course's audit trail. Rows are only ever added."""

    __tablename__ = "changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), index=True)
    item_id: Mapped[int | None] = mapped_column(ForeignKey("items.id", ondelete="SET NULL"))
    learner_id: Mapped[int | None] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), index=True
    )
    """None if it concerns the whole class."""
    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
    action: Mapped[Action]
    subject: Mapped[str]
    """The titles of the assignment and exercise, which outlast the item."""
    description: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Stage(StrEnum):
    OPEN = "open"
    APPLIED = "applied"
    UNDONE = "undone"


class Regrade(Base):
    """The move of an item, and of its submissions, to a newer version."""

    __tablename__ = "regrades"
    __table_args__ = ({"sqlite_autoincrement": True},)  # jobs name it

    id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    old_version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"), index=True)
    new_version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    last_submission_id: Mapped[int]
    """The latest when it began. The preview waits for these, and later ones catch up."""
    stage: Mapped[Stage] = mapped_column(default=Stage.OPEN)
    may_fall: Mapped[bool] = mapped_column(default=False)
    marks_again: Mapped[bool] = mapped_column(default=False)
    """Whether answers that staff have marked go back to the marking queue."""
    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
    """Who applied it."""

    item: Mapped[Item] = relationship()
    old_version: Mapped[Version] = relationship(foreign_keys=[old_version_id])
    new_version: Mapped[Version] = relationship(foreign_keys=[new_version_id])


class Proposal(Base):
    """The grading that a regrade has for one submission."""

    __tablename__ = "proposals"

    regrade_id: Mapped[int] = mapped_column(
        ForeignKey("regrades.id", ondelete="CASCADE"), primary_key=True
    )
    submission_id: Mapped[int] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    # These two go when the submission does, so they need no foreign keys of their own.
    grading_id: Mapped[int]
    replaced_id: Mapped[int | None]
    """The grading whose place it took, if it did."""
    decided: Mapped[bool] = mapped_column(default=False)


class NamedMistake(Base):
    """An instructor's explanation, for the course's learners whose code behaves in one way."""

    __tablename__ = "named_mistakes"
    __table_args__ = (UniqueConstraint("exercise_id", "behaviour", "course_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    exercise_id: Mapped[int] = mapped_column(ForeignKey("exercises.id", ondelete="CASCADE"))
    behaviour: Mapped[str]
    name: Mapped[str]
    explanation: Mapped[str]


class Comparison(Base):
    """An item's similarity report."""

    __tablename__ = "comparisons"

    item_id: Mapped[int] = mapped_column(
        ForeignKey("items.id", ondelete="CASCADE"), primary_key=True
    )
    textbook: Mapped[str] = mapped_column(default="")
    """Code that everybody was free to use."""
    job_id: Mapped[int | None]
    finished_at: Mapped[datetime | None]
    answers: Mapped[int] = mapped_column(default=0)
    too_short: Mapped[int] = mapped_column(default=0)
    found: Mapped[int] = mapped_column(default=0)
    """How many pairs are alike. Only the closest are kept."""


class Pair(Base):
    """Two learners' submissions that have much in common."""

    __tablename__ = "pairs"

    item_id: Mapped[int] = mapped_column(
        ForeignKey("items.id", ondelete="CASCADE"), primary_key=True
    )
    first_id: Mapped[int] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    second_id: Mapped[int] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    rank: Mapped[int]
    first_share: Mapped[float]
    """How much of what is distinctive in the first is in the second too."""
    second_share: Mapped[float]
    alike: Mapped[int]
    """How many answers in all have just the fingerprints of one or other of these."""


class Sample(Base):
    """Marks the course that `centroid demo` made, and the two accounts to see it through."""

    __tablename__ = "samples"

    course_id: Mapped[int] = mapped_column(
        ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True
    )
    instructor_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    learner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))

    course: Mapped[Course] = relationship()
    instructor: Mapped[User] = relationship(foreign_keys=[instructor_id])
    learner: Mapped[User] = relationship(foreign_keys=[learner_id])
