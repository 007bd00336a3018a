"""What a learner knows of each topic, and what is due."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

import sqlalchemy as sa

from app.catalogue import listing
from app.database import db
from app.models.accounts import User
from app.models.base import now
from app.models.exercises import Exercise
from app.models.review import Card
from app.practice import rules
from app.review import memory
from app.review.days import Today
from grader.folder import Kind
from grader.sandbox import unavailable_reason

SOUND = 0.8
"""A lower score is a weak spot."""
QUICKEST_FIRST = (Kind.QUIZ, Kind.WRITTEN, Kind.CODE)


@dataclass(frozen=True)
class Item:
    exercise: Exercise
    card: Card | None
    passed: bool

    @property
    def mastery(self) -> float:
        """The latest score, faded by the chance of having forgotten since."""
        if self.card is None:
            return 0.0
        return self.card.score * memory.recall(self.card.stability, self.card.reviewed_at, now())

    @property
    def is_put_right(self) -> bool:
        """Passed, and in a sitting that another attempt would only join, to no effect."""
        is_fresh = self.card is not None and now() - self.card.reviewed_at < memory.SITTING_GAP
        return self.passed and is_fresh


@dataclass(frozen=True)
class Topic:
    lesson: Exercise | None
    items: list[Item]

    @property
    def title(self) -> str:
        return self.lesson.title if self.lesson else "Other topics"

    @property
    def mastery(self) -> float:
        return fmean(item.mastery for item in self.items)

    @property
    def scores(self) -> list[float]:
        return [item.card.score for item in self.items if item.card]

    @property
    def score(self) -> float | None:
        """The mean over what has been tried."""
        return fmean(self.scores) if self.scores else None

    @property
    def is_weak(self) -> bool:
        return self.score is not None and self.score < SOUND

    @property
    def next_exercise(self) -> Exercise:
        """One that went badly, or else a new one, or else the most faded."""

        def urgency(item: Item) -> tuple[bool, int, float]:
            need = 1 if item.card is None else 0 if item.card.score < SOUND else 2
            return item.is_put_right, need, item.mastery

        return min(self.items, key=urgency).exercise


@dataclass(frozen=True)
class Standing:
    """Covers the exercises that the learner can answer now."""

    topics: list[Topic]
    why_empty: str = ""
    """If everything is withheld, as during some exams."""

    @property
    def items(self) -> list[Item]:
        return [item for topic in self.topics for item in topic.items]

    @property
    def tried(self) -> list[Item]:
        return [item for item in self.items if item.card]

    @property
    def mastery(self) -> float:
        return fmean([item.mastery for item in self.items] or [0])

    @property
    def weak_spots(self) -> list[Topic]:
        return sorted((t for t in self.topics if t.is_weak), key=lambda topic: topic.score or 0)

    def due(self, today: Today) -> list[Item]:
        due = [item for item in self.items if item.card and not today.days_until_due(item.card)]
        return sorted(due, key=lambda item: place_in_review(item.exercise))

    def week(self, today: Today) -> list[tuple[date, int]]:
        """How many fall due on each of seven days, from today."""
        counts = Counter(today.days_until_due(item.card) for item in self.items if item.card)
        return [(today.date + timedelta(days=ahead), counts[ahead]) for ahead in range(7)]


def place_in_review(exercise: Exercise) -> tuple[int, int, int]:
    return QUICKEST_FIRST.index(exercise.kind), exercise.order, exercise.id


def standing(user: User) -> Standing:
    found = db.session.scalars(sa.select(Card).filter_by(user_id=user.id))
    cards, withheld = {card.exercise_id: card for card in found}, rules.withheld(user)
    can_run = not unavailable_reason()
    topics = []
    for lesson, entries in listing.by_topic(listing.entries(user)):
        items = [
            Item(entry.exercise, cards.get(entry.exercise.id), entry.passed)
            for entry in entries
            if entry.exercise.id not in withheld and (can_run or entry.exercise.kind != Kind.CODE)
        ]
        topics += [Topic(lesson, items)] if items else []
    return Standing(topics, "" if topics else next(iter(withheld.values()), ""))
