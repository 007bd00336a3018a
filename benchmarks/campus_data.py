"""The large course that `campus` times."""

import itertools
import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from app.assignments import terms
from app.catalogue import listing, versions
from app.catalogue.install import install
from app.courses import people
from app.database import db, writing
from app.demo.answers import WRITTEN
from app.models.accounts import User
from app.models.assignments import Assignment, Item
from app.models.base import now
from app.models.courses import Course, Membership, Role
from app.models.exercises import Exercise, Version
from app.practice.gradings import OUTCOME
from grader import kinds
from grader.folder import Folder, Kind
from grader.kinds import Answer
from grader.report import PointResult, Report, Verdict

SOLUTIONS = Path(__file__).parents[1] / "tests/exercises/solutions"
EXERCISES, IN_ASSIGNMENT, EACH = 50, 5, 250
"""`EACH` is a learner's submissions: one to `lloyd`, one written, and the rest spread evenly."""
WEEK = timedelta(days=7)
RIGHT = (SOLUTIONS / "sqdist/right/expansion_plain.py").read_text()
UNDIAGNOSED = "def sqdist(X, C):\n    return np.sin(X.sum(1))[:, None] + np.cos(C.sum(1))\n"
OUTCOMES = ", ".join(OUTCOME)
BEFORE = f"""
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;
CREATE TEMP TABLE outcomes (context, exercise_id, version_id, text, report_json, {OUTCOMES});
CREATE TEMP TABLE arrivals (seconds, user_id, choice);
"""
COPY = f"""
CREATE TEMP VIEW work AS SELECT arrivals.rowid AS id, user_id, outcomes.*,
    strftime('%Y-%m-%d %H:%M:%f000', seconds, 'unixepoch') AS created_at
    FROM arrivals CROSS JOIN outcomes ON outcomes.rowid = choice + 1;
INSERT INTO submissions (id, grading_id, key, variant,
        user_id, context, exercise_id, version_id, text, created_at, {OUTCOMES})
    SELECT id, id, id, 0, user_id, context, exercise_id, version_id, text, created_at, {OUTCOMES}
    FROM work;
INSERT INTO gradings (id, submission_id, marker, version_id, report_json, created_at, {OUTCOMES})
    SELECT id, id, 'grader', version_id, report_json, created_at, {OUTCOMES} FROM work;
"""


@dataclass(frozen=True)
class Campus:
    course: Course
    learners: int
    instructor: User
    learner: User
    busy: Item
    """A copy of `sqdist`, still open."""
    lloyd: Item
    written: Item


def build(runtime, learners):
    install(runtime, lambda *_: None, ["sqdist", "lloyd", "interview-scaling"])
    sqdist, lloyd, written = map(listing.named, ["sqdist", "lloyd", "interview-scaling"])
    with writing():
        course = Course(title="Campus", slip_days=3, drop_lowest=1)
        instructor = Membership(
            course=course, user=User(username="staff", is_admin=True), role=Role.INSTRUCTOR
        )
        members = [member(course, number) for number in range(learners)]
        db.session.add_all([instructor, *members])
        db.session.flush()
        copies = [copy(sqdist, course, number) for number in range(EXERCISES - 2)]
        items = assign(course, [*copies, lloyd, written])
    answers = dict.fromkeys((each.id for each in copies), graded(sqdist, runtime, UNDIAGNOSED))
    # As if its first version had been too harsh, so that the regrade changes nearly everybody.
    harsh = [(text, replace(each, score=each.score / 2)) for text, each in graded(lloyd, runtime)]
    answers |= {lloyd.id: harsh, written.id: [suggested(written)]}
    versions.publish(versions.add(lloyd, *stored(lloyd)))
    fill(items, [each.user_id for each in members], answers)


def find():
    instructor, learner = (
        db.session.scalar(sa.select(User).filter_by(username=name)) for name in ("staff", "u0")
    )
    course = db.session.scalar(sa.select(Course))
    learners = people.count(people.members(course, Role.LEARNER))
    return Campus(
        course, learners, instructor, learner, *terms.assignments_of(course)[-1].items[-3:]
    )


def member(course, number):
    known = {"student_id": f"{number:08}", "username": f"u{number}", "sections": [f"{number % 20}"]}
    names = {"first_name": f"First{number}", "last_name": f"Last{number * 7919 % 10007}"}
    return Membership(course=course, user=User(username=f"u{number}"), **known, **names)


def stored(exercise):
    version = db.session.get(Version, exercise.version_id)
    return versions.folder_of(version), version.built


def copy(exercise, course, number):
    folder, built = stored(exercise)
    own = Exercise(slug=f"copy-{number}", kind=Kind.CODE, title="", course_id=course.id)
    versions.publish(versions.add(own, Folder(own.slug, folder.files), built))
    return own


def assign(course, exercises):
    """One a week, of which the last is still open."""
    items = [Item(exercise=each, version_id=each.version_id) for each in exercises]
    for first in range(0, len(items), IN_ASSIGNMENT):
        due = now() + WEEK * (1.5 - (len(items) - first) // IN_ASSIGNMENT)
        times = {"opens_at": due - WEEK, "due_at": due, "closes_at": due + WEEK / 2}
        policy = {"published": True, "late_penalty": 10, "slip_days": 2}
        own = items[first : first + IN_ASSIGNMENT]
        title = f"Week {first // IN_ASSIGNMENT + 1}"
        db.session.add(Assignment(course=course, title=title, items=own, **times, **policy))
    db.session.flush()
    return items


def graded(exercise, runtime, *more):
    """Right and wrong answers, about half of each, with their reports."""
    built = kinds.load(Kind.CODE, stored(exercise)[1])
    texts = [file.read_text() for file in sorted((SOLUTIONS / exercise.slug).rglob("*.py"))]
    return [
        (text, kinds.grade(Kind.CODE, built, Answer(text), runtime)) for text in [*texts, *more]
    ]


def suggested(exercise):
    rubric = kinds.load(Kind.WRITTEN, stored(exercise)[1])
    points = tuple(PointResult(id=p.id, text=p.text, earned=True) for p in rubric.points)
    return WRITTEN[0], Report(verdict=Verdict.PENDING, score=0, message="", points=points)


def fill(items, user_ids, answers):
    """The database copies each text and report into its rows, far quicker than being sent them."""
    outcomes, choices = [], {}
    for item in items:
        first = len(outcomes)
        outcomes += [outcome(item, text, report) for text, report in answers[item.exercise_id]]
        choices[item] = range(first, len(outcomes))
    rows = list(arrivals(items, user_ids, choices))
    db.session.close()
    db.engine.dispose()  # a journal would write everything twice, and only a lone user can stop it
    with closing(sqlite3.connect(db.engine.url.database)) as connection:
        connection.executescript(BEFORE)
        for table, given in {"outcomes": outcomes, "arrivals": rows}.items():
            marks = ", ".join("?" * len(given[0]))
            connection.executemany(f"INSERT INTO {table} VALUES ({marks})", given)
        connection.executescript(COPY)


def outcome(item, text, report):
    place = item.assignment.context, item.exercise_id, item.version_id
    return *place, text, msgspec.json.encode(report), *(getattr(report, name) for name in OUTCOME)


def arrivals(items, user_ids, choices):
    """In order, as in a term. One learner in 20 is late with each exercise."""
    rng, code = random.Random(0), items[:-2]
    tries = {item: len(range(place, EACH - 2, len(code))) for place, item in enumerate(code)}
    for assignment in dict.fromkeys(item.assignment for item in items):
        rows, due = [], min(assignment.due_at, now() - WEEK / 7).timestamp()
        for item, user_id in itertools.product(assignment.items, user_ids):
            start = due + WEEK.total_seconds() * rng.uniform(-0.475, 0.025)
            chosen = rng.choices(choices[item], k=tries.get(item, 1))
            rows += [(start + 60 * turn, user_id, each) for turn, each in enumerate(chosen)]
        yield from sorted(rows)
