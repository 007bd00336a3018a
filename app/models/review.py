from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base

REVIEW = "review"
"""The prefix of the contexts of review days."""


class Card(Base):
    """How well a learner knows an exercise. It can always be made again from the submissions."""

    __tablename__ = "cards"

    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True
    )
    exercise_id: Mapped[int] = mapped_column(
        ForeignKey("exercises.id", ondelete="CASCADE"), primary_key=True
    )
    score: Mapped[float]
    """Of the latest sitting."""
    stability: Mapped[float]
    """The days in which the chance of recalling it falls to 90%."""
    reviewed_at: Mapped[datetime]
    due_at: Mapped[datetime]
