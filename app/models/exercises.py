from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.base import Base, now
from grader.folder import Difficulty, Kind


class Exercise(Base):
    """A code exercise, question or lesson. Its descriptive columns follow its current version."""

    __tablename__ = "exercises"
    # Jobs name it in their arguments, so its id must never pass to another.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[Kind]
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"), index=True)
    """The course whose instructors wrote it. Bundled exercises have none."""
    origin: Mapped[str | None] = mapped_column(index=True)
    """For a copy, or a copy of one, the slug of the first. Each could give the others away."""
    listed: Mapped[bool] = mapped_column(default=False)
    """Whether it is open for practice: to its course, or to everybody if it has none."""
    version_id: Mapped[int | None]
    """The current version. No foreign key, which would make the tables a cycle."""
    title: Mapped[str]
    summary: Mapped[str] = mapped_column(default="")
    topic: Mapped[str] = mapped_column(default="")
    order: Mapped[int] = mapped_column(default=0)
    difficulty: Mapped[Difficulty] = mapped_column(default=Difficulty.MEDIUM)

    @property
    def family(self) -> str:
        """The `origin` of its copies."""
        return self.origin or self.slug


class Version(Base):
    """An exercise as it stood once. Never changed."""

    __tablename__ = "versions"
    __table_args__ = (UniqueConstraint("exercise_id", "number"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    exercise_id: Mapped[int] = mapped_column(ForeignKey("exercises.id", ondelete="CASCADE"))
    number: Mapped[int | None]
    """From 1. An author's unpublished trial has none."""
    fingerprint: Mapped[str]
    files: Mapped[bytes] = mapped_column(deferred=True)
    """The folder, as MessagePack."""
    built: Mapped[bytes] = mapped_column(deferred=True)
    """Inputs, expected values and all else that `grader.kinds.build` computed."""
    library_versions: Mapped[str]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
    created_at: Mapped[datetime] = mapped_column(default=now)

    exercise: Mapped[Exercise] = relationship()
