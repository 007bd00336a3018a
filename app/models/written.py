from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.base import Base, now
from app.models.submissions import Submission


class Dispute(Base):
    """A learner's objection to one point's mark, in an answer that counts for credit."""

    __tablename__ = "disputes"
    __table_args__ = (UniqueConstraint("submission_id", "point_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id", ondelete="CASCADE"))
    point_id: Mapped[str]
    reason: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    resolved_at: Mapped[datetime | None] = mapped_column(index=True)
    """When staff next marked the answer, whether or not they changed the mark."""
    reply: Mapped[str] = mapped_column(default="")

    submission: Mapped[Submission] = relationship()
