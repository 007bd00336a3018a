from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.accounts import User
from app.models.base import Base, now
from app.models.exercises import Exercise


class Manuscript(Base):
    """The instructors' working copy of an exercise, from which its versions are published."""

    __tablename__ = "manuscripts"

    exercise_id: Mapped[int] = mapped_column(
        ForeignKey("exercises.id", ondelete="CASCADE"), primary_key=True
    )
    revision: Mapped[int] = mapped_column(default=0)
    edited: Mapped[bool] = mapped_column(default=False)
    """Whether it holds work that is in no version yet."""
    editor_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
    saved_at: Mapped[datetime] = mapped_column(default=now)
    job_id: Mapped[int | None]
    """The latest attempt to publish it, for as long as the queue remembers."""
    files: Mapped[bytes] = mapped_column(deferred=True)
    """The folder, as MessagePack."""

    exercise: Mapped[Exercise] = relationship(lazy="joined", innerjoin=True)
    editor: Mapped[User | None] = relationship()
