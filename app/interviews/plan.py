"""Choosing an interview's tasks: every format and topic, in the time there is."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from app.catalogue import versions
from app.database import db
from app.interviews.context import bug_of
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
    tasks = _fill(_candidates(user), minutes)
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


def _fill(candidates: list[Version], minutes: int) -> list[InterviewTask]:
    spent, topics, exhausted = Counter[Format](), Counter[str](), set[Format]()
    tasks: list[InterviewTask] = []
    for format in cycle(ROTATION):
        if len(exhausted) == len(Format):
            break
        limit = min(minutes - spent.total(), minutes // PARTS.get(format, 1) - spent[format])
        preferred = sorted(candidates, key=lambda version: topics[version.exercise.topic])
        if format == Format.CODE:  # one piece that fills its share, rather than several trifles
            preferred.sort(key=lambda version: -MINUTES[Format.CODE][version.exercise.difficulty])
        possible = _possible_tasks(preferred, format, limit)
        if task := next((each for each in possible if _goes_with(each, tasks)), None):
            candidates.remove(task.version)
            topics[task.version.exercise.topic] += 1
            spent[format] += task.minutes
            tasks.append(task)
        else:
            exhausted.add(format)
    return tasks


def _possible_tasks(
    candidates: Iterable[Version], format: Format, limit: int
) -> Iterator[InterviewTask]:
    for version in candidates:
        minutes = MINUTES[format][version.exercise.difficulty]
        for variant in _variants(version, format) if minutes <= limit else ():
            yield InterviewTask(version=version, format=format, minutes=minutes, variant=variant)


def _variants(version: Version, format: Format) -> Sequence[int]:
    """Ways in which the exercise can be put in this format, if any, drawn at random."""
    match version.exercise.kind, format:
        case (Kind.WRITTEN, Format.WRITTEN) | (Kind.CODE, Format.CODE):
            return [0]
        case Kind.CODE, Format.BUG:
            count = len(versions.built_of(version).mistakes)
            return random.sample(range(count), count)
        case Kind.QUIZ, Format.NUMBER | Format.CHOICE:
            is_number = versions.built_of(version).form == Form.NUMBER
            return [random.randrange(2**31)] if is_number == (format == Format.NUMBER) else []
    return []


def _goes_with(task: InterviewTask, others: Iterable[InterviewTask]) -> bool:
    return not any(_gives_away(task, other) or _gives_away(other, task) for other in others)


def _gives_away(task: InterviewTask, other: InterviewTask) -> bool:
    """A bug's code comes with all that it calls, which can be the answer to another task."""
    bug = bug_of(task)
    if bug is None or other.version.exercise.kind != Kind.CODE:
        return False
    return f"def {versions.built_of(other.version).function}(" in bug.source
