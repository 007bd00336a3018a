import secrets
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.base import Base, now


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class User(Base):
    __tablename__ = "users"
    # A deleted user's id must never pass to somebody else.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    username: Mapped[str | None] = mapped_column(unique=True)
    """Case-folded, as is the email. A guest has none."""
    email: Mapped[str | None] = mapped_column(unique=True)
    first_name: Mapped[str] = mapped_column(default="")
    last_name: Mapped[str] = mapped_column(default="")
    password_hash: Mapped[str | None]
    session_key: Mapped[str] = mapped_column(default=new_secret, unique=True)
    """What a session cookie holds. Changing it signs the user out everywhere."""
    is_admin: Mapped[bool] = mapped_column(default=False)
    may_teach: Mapped[bool] = mapped_column(default=False)
    """Whether the user may start a course."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    seen_at: Mapped[datetime] = mapped_column(default=now)
    """The last visit, to within a day."""

    # What Flask-Login asks of a user.
    is_active = is_authenticated = True
    is_anonymous = False

    def get_id(self) -> str:
        return self.session_key

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip() or self.username or "Guest"


class Token(Base):
    """Lets a program act as its user, through the API alone."""

    __tablename__ = "tokens"

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    token_hash: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class Purpose(StrEnum):
    FIRST_ADMIN = "first_admin"
    PASSWORD = "password"


class Link(Base):
    """A secret address that works once."""

    __tablename__ = "links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[Purpose]
    user_id: Mapped[int | None] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), index=True
    )
    expires_at: Mapped[datetime]

    user: Mapped[User | None] = relationship()
