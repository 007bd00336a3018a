from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, now


class Secret(Base):
    """Kept in the database, so that every host and every backup has the same one."""

    __tablename__ = "secrets"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Revalidation(Base):
    """How a version fared on libraries other than those that built it."""

    __tablename__ = "revalidations"

    version_id: Mapped[int] = mapped_column(
        ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True
    )
    library_versions: Mapped[str] = mapped_column(primary_key=True)
    problem: Mapped[str]
    """Empty if it passed."""
    created_at: Mapped[datetime] = mapped_column(default=now)
