"""Choosing an interview's tasks: every format and topic, in the time there is."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from app.catalogue import versions
from app.database import db
from app.models.accounts import User
from app.models.exercises import Version
from app.models.interviews import Format, Interview, InterviewTask
from app.review import mastery
from grader.folder import Difficulty, Kind
from grader.quiz import Form

LENGTHS = (15, 30, 45)
MINUTES = {
    format: dict(zip(Difficulty, by_difficulty, strict=True))
    for format, by_difficulty in {
        Format.CHOICE: (1, 1, 1),
        Format.NUMBER: (2, 2, 2),
        Format.WRITTEN: (3, 3, 3),
        Format.BUG: (3, 3, 5),
        Format.CODE: (5, 10, 15),
    }.items()
}
PARTS = {Format.CODE: 3, Format.BUG: 5}
"""These formats take at most one part in so many of the time."""

# Code picks first, since it has the fewest topics to pick from. The first six fill 15 minutes.
ROTATION = (
    *(Format.CODE, Format.BUG, Format.WRITTEN, Format.NUMBER, Format.CHOICE, Format.CHOICE),
    *(Format.WRITTEN, Format.WRITTEN, Format.NUMBER),
)


def plan(user: User, minutes: int) -> list[InterviewTask]:
    tasks = list(_fill(_candidates(user), minutes))
    tasks.sort(key=lambda task: (list(Format).index(task.format), task.version.exercise.order))
    for number, task in enumerate(tasks, 1):
        task.number = number
    return tasks


def _candidates(user: User) -> list[Version]:
    """Those asked least in earlier interviews come first, and among them the least known."""
    items = _on_the_syllabus(mastery.standing(user))
    earlier = sa.select(Version.exercise_id).join(InterviewTask).join(Interview)
    asked = Counter(db.session.scalars(earlier.where(Interview.user_id == user.id)))
    known = {item.exercise.id: item.mastery for item in items}
    current = sa.select(Version).where(Version.id.in_(item.exercise.version_id for item in items))
    return sorted(
        db.session.scalars(current.options(joinedload(Version.exercise))),
        key=lambda version: (
            asked[version.exercise_id],
            known[version.exercise_id],
            random.random(),
        ),
    )


def _on_the_syllabus(standing: mastery.Standing) -> list[mastery.Item]:
    """What a lesson teaches or the learner's courses set, or failing that everything."""
    taught = [
        item
        for topic in standing.topics
        for item in topic.items
        if topic.lesson or item.exercise.course_id
    ]
    return taught if any(topic.lesson for topic in standing.topics) else standing.items


def _fill(candidates: list[Version], minutes: int) -> Iterator[InterviewTask]:
    spent, topics, exhausted = Counter[Format](), Counter[str](), set[Format]()
    for format in cycle(ROTATION):
        if len(exhausted) == len(Format):
            return
        limit = min(minutes - spent.total(), minutes // PARTS.get(format, 1) - spent[format])
        preferred = sorted(candidates, key=lambda version: topics[version.exercise.topic])
        if format == Format.CODE:  # one piece that fills its share, rather than several trifles
            preferred.sort(key=lambda version: -MINUTES[Format.CODE][version.exercise.difficulty])
        if task := _first_task(preferred, format, limit):
            candidates.remove(task.version)
            topics[task.version.exercise.topic] += 1
            spent[format] += task.minutes
            yield task
        else:
            exhausted.add(format)


def _first_task(candidates: Iterable[Version], format: Format, limit: int) -> InterviewTask | None:
    for version in candidates:
        minutes = MINUTES[format][version.exercise.difficulty]
        if minutes <= limit and (variants := _variants(version, format)):
            variant = random.choice(variants)
            return InterviewTask(version=version, format=format, minutes=minutes, variant=variant)
    return None


def _variants(version: Version, format: Format) -> Sequence[int]:
    """The ways in which the exercise can be put in this format, if any."""
    match version.exercise.kind, format:
        case (Kind.WRITTEN, Format.WRITTEN) | (Kind.CODE, Format.CODE):
            return [0]
        case Kind.CODE, Format.BUG:
            return range(len(versions.built_of(version).mistakes))
        case Kind.QUIZ, Format.NUMBER | Format.CHOICE:
            is_number = versions.built_of(version).form == Form.NUMBER
            return range(2**31) if is_number == (format == Format.NUMBER) else []
    return []
