from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.accounts import User
from app.models.base import Base, now


class Role(StrEnum):
    LEARNER = "learner"
    ASSISTANT = "assistant"
    INSTRUCTOR = "instructor"

    def covers(self, other: Role) -> bool:
        """Each role may do all that those before it may."""
        return list(Role).index(self) >= list(Role).index(other)


class Course(Base):
    __tablename__ = "courses"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    time_zone: Mapped[str] = mapped_column(default="UTC")
    join_code: Mapped[str | None] = mapped_column(unique=True)
    slip_days: Mapped[int] = mapped_column(default=0)
    """How many late days each learner is forgiven, over the whole course."""
    drop_lowest: Mapped[int] = mapped_column(default=0)
    """How many assignments are left out of the total. Exams never are."""
    created_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Membership(Base):
    """Somebody's place in a course, and who the course's staff know them to be.

    Only staff can change the names and identifiers here, so lists and exports use these and not
    the account's.
    """

    __tablename__ = "memberships"
    __table_args__ = (UniqueConstraint("course_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    role: Mapped[Role] = mapped_column(default=Role.LEARNER)
    first_name: Mapped[str] = mapped_column(default="")
    last_name: Mapped[str] = mapped_column(default="")
    email: Mapped[str | None]
    username: Mapped[str | None]
    """In the LMS, which need not be the one they sign in with here."""
    student_id: Mapped[str | None]
    canvas_id: Mapped[str | None]
    extra_time: Mapped[int] = mapped_column(default=0)
    """Per cent, in every timed exam."""
    made_account: Mapped[bool] = mapped_column(default=False)
    """Whether the account was made for this course, by an invitation or its join code."""
    invited_at: Mapped[datetime | None]

    course: Mapped[Course] = relationship()
    user: Mapped[User] = relationship()
    placements: Mapped[list[Placement]] = relationship(
        cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip() or self.username or self.user.name

    @property
    def sections(self) -> list[str]:
        return sorted(placement.section for placement in self.placements)

    @sections.setter
    def sections(self, names: Iterable[str]) -> None:
        kept = {placement.section: placement for placement in self.placements}
        self.placements = [kept.get(name) or Placement(section=name) for name in set(names)]


class Placement(Base):
    """Puts a member in a section. A section exists for as long as somebody is in it."""

    __tablename__ = "placements"

    membership_id: Mapped[int] = mapped_column(
        ForeignKey("memberships.id", ondelete="CASCADE"), primary_key=True
    )
    section: Mapped[str] = mapped_column(primary_key=True)
