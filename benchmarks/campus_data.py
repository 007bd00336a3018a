"""The large course that `campus` times."""

import random
import time
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from app.catalogue import listing, versions
from app.catalogue.install import install
from app.database import db, writing
from app.demo.answers import UNDIAGNOSED, WRITTEN
from app.models.accounts import User
from app.models.assignments import Assignment, Item
from app.models.base import now
from app.models.courses import Course, Membership, Role
from app.models.exercises import Exercise, Version
from app.models.submissions import Grading, Submission
from app.practice.gradings import OUTCOME
from grader import kinds
from grader.folder import Folder, Kind
from grader.kinds import Answer
from grader.report import PointResult, Report, Verdict

SOLUTIONS = Path(__file__).parents[1] / "tests/exercises/solutions"
EXERCISES, IN_ASSIGNMENT, EACH = 50, 5, 250
"""`EACH` is a learner's submissions: one to `lloyd`, one written, and the rest spread evenly."""
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Campus:
    course: Course
    learners: int
    instructor: User
    learner: User
    busy: Item
    lloyd: Item
    written: Item
    right: str
    """A solution to `busy`."""


def build(runtime, learners):
    start = time.perf_counter()
    install(runtime, lambda *_: None, ["sqdist", "lloyd", "interview-scaling"])
    sqdist, lloyd, written = map(listing.named, ["sqdist", "lloyd", "interview-scaling"])
    with writing():
        course = Course(title="Campus", slip_days=3, drop_lowest=1)
        instructor = Membership(course=course, user=User(username="staff"), role=Role.INSTRUCTOR)
        members = [member(course, number) for number in range(learners)]
        db.session.add_all([instructor, *members])
        db.session.flush()
        copies = [copy(sqdist, course, number) for number in range(EXERCISES - 2)]
        items = assign(course, [*copies, lloyd, written])
    answers = dict.fromkeys((each.id for each in copies), graded(sqdist, runtime, UNDIAGNOSED))
    # As if its first version had been too harsh, so that the regrade changes nearly everybody.
    harsh = [(text, replace(each, score=each.score / 2)) for text, each in graded(lloyd, runtime)]
    answers |= {lloyd.id: harsh, written.id: [suggested(written)]}
    count = fill(items, [each.user_id for each in members], answers)
    versions.publish(versions.add(lloyd, *stored(lloyd)))
    print(f"Made {count:,} submissions in {time.perf_counter() - start:.0f} s", flush=True)
    right = (SOLUTIONS / "sqdist/right/expansion_plain.py").read_text()
    return Campus(course, learners, instructor.user, members[0].user, *items[-3:], right)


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
        terms = {"published": True, "late_penalty": 10, "slip_days": 2}
        own = items[first : first + IN_ASSIGNMENT]
        title = f"Week {first // IN_ASSIGNMENT + 1}"
        db.session.add(Assignment(course=course, title=title, items=own, **times, **terms))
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
    """In order of arrival, as a term would. One learner in 20 is late with each exercise."""
    rng, key, code = random.Random(0), 0, items[:-2]
    tries = {item.id: len(range(place, EACH - 2, len(code))) for place, item in enumerate(code)}
    for assignment in dict.fromkeys(item.assignment for item in items):
        rows = []
        for item in assignment.items:
            fixed = {"exercise_id": item.exercise_id, "version_id": item.version_id}
            outcomes = [
                fixed | {"text": text} | {name: getattr(report, name) for name in OUTCOME}
                for text, report in answers[item.exercise_id]
            ]
            for user_id in user_ids:
                start = min(assignment.due_at, now() - WEEK / 7) + WEEK * rng.uniform(-0.475, 0.025)
                for turn in range(tries.get(item.id, 1)):
                    arrival, choice = start + timedelta(minutes=turn), rng.randrange(len(outcomes))
                    rows.append((arrival, user_id, choice, outcomes[choice]))
        rows.sort(key=lambda row: row[0])
        store(assignment, rows, key, answers)
        key += len(rows)
    return key


def store(assignment, rows, last_key, answers):
    """The database copies each report into its gradings, which is far quicker than sending it."""
    reports = sa.table("reports", *map(sa.column, ["exercise_id", "choice", "json"]))
    context = assignment.context
    with writing(durable=False):
        connection = db.session.connection()
        connection.exec_driver_sql("CREATE TEMP TABLE reports (exercise_id, choice, json)")
        connection.execute(
            sa.insert(reports),
            [
                {"exercise_id": item.exercise_id, "choice": n, "json": msgspec.json.encode(report)}
                for item in assignment.items
                for n, (_, report) in enumerate(answers[item.exercise_id])
            ],
        )
        connection.execute(
            sa.insert(Submission),
            [
                outcome
                | {"id": key, "grading_id": key, "key": str(key), "context": context}
                | {"user_id": user_id, "created_at": arrival, "variant": choice}
                for key, (arrival, user_id, choice, outcome) in enumerate(rows, last_key + 1)
            ],
        )
        copied = ["id", "version_id", "created_at", *OUTCOME]
        same = (reports.c.exercise_id == Submission.exercise_id) & (
            reports.c.choice == Submission.variant
        )
        found = sa.select(*(getattr(Submission, name) for name in copied))
        found = found.add_columns(Submission.id.label("own"), reports.c.json).join(reports, same)
        names = [*copied, "submission_id", "report_json"]
        connection.execute(
            sa.insert(Grading).from_select(names, found.where(Submission.id > last_key))
        )
        connection.exec_driver_sql("DROP TABLE reports")
