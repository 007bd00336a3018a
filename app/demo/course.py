"""Makes and removes the sample course. Its people are invented, and their work really graded."""

import random
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from app.assignments.scoring import Ruling
from app.catalogue.install import install
from app.database import db, writing
from app.demo import answers
from app.gradebook import overrides
from app.insight.tasks import start_comparing
from app.jobs import queue
from app.models.accounts import User
from app.models.assignments import Assignment, Item
from app.models.base import now
from app.models.courses import Course, Membership, Role
from app.models.exercises import Exercise, Version
from app.models.grades import Sample
from app.models.jobs import Lane
from app.models.submissions import Draft, Submission
from app.practice import gradings
from app.practice.tasks import grade_submission
from grader.folder import Kind
from grader.kinds import Progress, Runtime
from grader.report import Report

TITLE = "Sample course (invented learners)"
PREFIX = "sample:"
"""Of its accounts' usernames. Nobody can register one with a colon."""
SURNAME = "(sample)"
NAMES = (
    *("Amara", "Bao", "Carmen", "Dmitri", "Efua", "Farid", "Greta", "Hiro", "Inês", "Jamal"),
    *("Kaveri", "Liam", "Mei", "Noor", "Olek", "Priya", "Quentin", "Rosa", "Sven", "Zoë"),
)
DAY = timedelta(days=1)
PLAN = {
    "Week 1: distances": (-10 * DAY, ["sqdist", "quiz-squared-distance", "quiz-n-init"]),
    "Week 2: the loop": (-3 * DAY, ["lloyd"]),
    "Week 3: judging clusters": (7 * DAY, ["silhouette", "interview-scaling"]),
}
"""When each assignment is due, and its exercises."""


@dataclass(frozen=True)
class Piece:
    """A submission in the making."""

    learner: int
    title: str
    version: Version
    text: str
    variant: int
    arrival: datetime


def find() -> Sample | None:
    return db.session.scalar(sa.select(Sample).limit(1))


def make(runtime: Runtime, progress: Progress) -> Sample:
    """Grades first and stores afterwards, so that an interruption leaves nothing half made."""
    slugs = [slug for _, own in PLAN.values() for slug in own]
    install(runtime, progress, slugs)
    current = sa.select(Version).join(Exercise, Exercise.version_id == Version.id)
    found = db.session.scalars(
        current.where(Exercise.slug.in_(slugs), Exercise.course_id.is_(None))
    )
    by_slug = {version.exercise.slug: version for version in found}
    # Where there is no sandbox, the code exercises are missing.
    plan = {title: [by_slug[s] for s in own if s in by_slug] for title, (_, own) in PLAN.items()}
    pieces = _pieces(plan)
    reports = _grade(pieces, runtime, progress)
    with writing():
        return find() or _store(plan, pieces, reports)


def _pieces(plan: dict[str, list[Version]]) -> list[Piece]:
    rng, pieces = random.Random(1), []
    for learner in range(len(NAMES)):
        skill = rng.uniform(0.35, 0.9) if learner else 0.7
        for title, version in [(name, each) for name, own in plan.items() for each in own]:
            due, variant = now() + PLAN[title][0], rng.randrange(1000)
            if version.exercise.kind == Kind.WRITTEN:
                texts = answers.WRITTEN[learner : learner + 1]
            elif version.exercise.slug == "lloyd" and learner in {4, 5}:
                texts = [answers.LOOKALIKES[learner - 4]]
            elif learner and rng.random() < (0.4 if due > now() else 0.05):
                texts = []
            else:
                texts = answers.attempts(version, variant, skill, rng)
            start = min(due, now() - DAY) + rng.uniform(-3, 0.4) * DAY
            pieces += [
                Piece(learner, title, version, text, variant, start + timedelta(minutes=9 * turn))
                for turn, text in enumerate(texts)
            ]
    return sorted(pieces, key=lambda piece: piece.arrival)


def _grade(pieces: list[Piece], runtime: Runtime, progress: Progress) -> list[Report | None]:
    """The same code is graded once. Written answers are left to the server, which has the model."""
    known: dict[object, Report] = {}
    reports: list[Report | None] = []
    for done, piece in enumerate(pieces):
        progress(piece.version.exercise.title, done / len(pieces))
        kind = piece.version.exercise.kind
        key = piece.version.id, piece.text, kind == Kind.QUIZ and piece.variant
        if key not in known and kind != Kind.WRITTEN:
            answer = Submission(version_id=piece.version.id, text=piece.text, variant=piece.variant)
            known[key] = gradings.grade(
                answer, piece.version, runtime, counterexample=True, for_credit=True
            )
        reports.append(known.get(key))
    return reports


def _store(
    plan: dict[str, list[Version]], pieces: list[Piece], reports: list[Report | None]
) -> Sample:
    course = Course(title=TITLE)
    instructor = _member(course, "Instructor", Role.INSTRUCTOR)
    learners = [_member(course, name, Role.LEARNER, number) for number, name in enumerate(NAMES, 1)]
    assignments = {title: _assignment(course, title, own) for title, own in plan.items() if own}
    sample = Sample(course=course, instructor=instructor.user, learner=learners[0].user)
    db.session.add_all([sample, instructor, *learners, *assignments.values()])
    db.session.flush()
    for piece, report in zip(pieces, reports, strict=True):
        _submit(piece, learners[piece.learner], assignments[piece.title], report)
    items = [item for each in assignments.values() for item in each.items]
    comment = "A sample comment: try it once more without loops."
    overrides.save(items[0], learners[0], instructor.user, Ruling(), comment, 0)
    for item in items:
        if item.exercise.kind == Kind.CODE:
            start_comparing(item, "")
    return sample


def _member(course: Course, name: str, role: Role, number: int = 0) -> Membership:
    login = f"{PREFIX}{name.casefold()}"
    if db.session.scalar(sa.select(User.id).filter_by(username=login)):
        login += secrets.token_hex(3)
    names = {"first_name": name, "last_name": SURNAME}
    member = Membership(course=course, user=User(username=login, **names), role=role, **names)
    if role == Role.LEARNER:
        member.student_id, member.username = f"{number:06}", f"sample{number}"
        member.sections = ["Lab A" if number % 2 else "Lab B"]
    return member


def _assignment(course: Course, title: str, own: list[Version]) -> Assignment:
    due = now() + PLAN[title][0]
    return Assignment(
        course=course,
        title=title,
        instructions="This is a sample, made by `centroid demo`.",
        published=True,
        opens_at=due - 14 * DAY,
        due_at=due,
        closes_at=due + 2 * DAY,
        late_penalty=10,
        items=[
            Item(exercise=version.exercise, version=version, position=place)
            for place, version in enumerate(own)
        ],
    )


def _submit(
    piece: Piece, learner: Membership, assignment: Assignment, report: Report | None
) -> None:
    submission = Submission(
        user_id=learner.user_id,
        exercise_id=piece.version.exercise_id,
        version_id=piece.version.id,
        context=assignment.context,
        key=secrets.token_hex(8),
        text=piece.text,
        variant=piece.variant,
        created_at=piece.arrival,
    )
    db.session.add(submission)
    db.session.flush()
    if report:
        gradings.record(submission, report)
    else:
        queue.enqueue(
            grade_submission,
            learner.user_id,
            submission_id=submission.id,
            lane=Lane.TEXT,
            counterexample=False,
            for_credit=True,
        )


def remove(sample: Sample) -> None:
    """With all that was added to it. Real accounts that joined it are only taken off it."""
    course_id = sample.course_id
    contexts = [
        a.context for a in db.session.scalars(sa.select(Assignment).filter_by(course_id=course_id))
    ]
    members = sa.select(Membership.user_id).filter_by(course_id=course_id)
    own = sa.select(Exercise.id).filter_by(course_id=course_id)
    with writing():
        for statement in [
            sa.delete(User).where(User.id.in_(members), User.username.startswith(PREFIX)),
            sa.delete(Submission).where(
                Submission.context.in_(contexts) | Submission.exercise_id.in_(own)
            ),
            sa.delete(Draft).where(Draft.context.in_(contexts)),
            sa.delete(Assignment).filter_by(course_id=course_id),
            sa.delete(Exercise).filter_by(course_id=course_id),
            sa.delete(Course).filter_by(id=course_id),
        ]:
            db.session.connection().execute(statement)
