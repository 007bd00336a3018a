"""The lessons in order, each with the practice it leads to and a learner's progress through it."""

from collections.abc import Container
from dataclasses import dataclass

from app.catalogue import listing
from app.catalogue.kinds import KIND_NAMES
from app.catalogue.listing import Entry
from app.models.accounts import User
from app.models.exercises import Exercise
from app.practice import rules
from grader.folder import Kind

ORDER_TO_TRY = (Kind.QUIZ, Kind.CODE, Kind.WRITTEN)


@dataclass(frozen=True)
class Topic:
    number: int
    lesson: Exercise
    entries: list[Entry]
    withheld: Container[int]

    @property
    def passed(self) -> int:
        return sum(entry.passed for entry in self.entries)

    @property
    def started(self) -> bool:
        return any(entry.attempts for entry in self.entries)

    @property
    def finished(self) -> bool:
        return 0 < self.passed == len(self.entries)

    @property
    def groups(self) -> dict[str, list[Entry]]:
        """The entries under the name of each kind that has any."""
        return {
            KIND_NAMES[kind]: found
            for kind in ORDER_TO_TRY
            if (found := [entry for entry in self.entries if entry.exercise.kind == kind])
        }

    @property
    def next_up(self) -> Exercise | None:
        entries = (entry for group in self.groups.values() for entry in group)
        left = (entry.exercise for entry in entries if not entry.passed)
        return next((exercise for exercise in left if exercise.id not in self.withheld), None)


def topics(user: User) -> list[Topic]:
    taught = [
        (lesson, group) for lesson, group in listing.by_topic(listing.entries(user)) if lesson
    ]
    withheld = rules.withheld(user)
    return [Topic(number, *pair, withheld) for number, pair in enumerate(taught, 1)]


def current(path: list[Topic]) -> Topic | None:
    """Where to go on: the first unfinished topic, counting from the furthest one started."""
    furthest = max((i for i, topic in enumerate(path) if topic.started), default=0)
    ahead = path[furthest:] + path[:furthest]
    return next((topic for topic in ahead if topic.next_up), None)
