"""Turning a folder into a version: only through validation."""

import msgspec
import sqlalchemy as sa

from app.authoring import manuscripts
from app.catalogue import versions
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User
from app.models.authoring import Manuscript
from app.models.courses import Course
from app.models.exercises import Exercise, Version
from grader import kinds
from grader.folder import BrokenExercise, Folder, Kind
from grader.kinds import Finding, Progress, Runtime
from grader.sandbox import SandboxUnavailable


class Outcome(msgspec.Struct, frozen=True):
    findings: list[Finding]
    version_id: int | None = None
    """What was stored, unless a finding prevented it."""
    number: int | None = None


def receive(course: Course, folder: Folder, user: User | None, *, replace: bool) -> Manuscript:
    """The manuscript of a folder that is kept elsewhere, made if need be."""
    with writing(course):
        manuscript = manuscripts.matching(course, folder.slug)
        if manuscript is None:
            origin = manuscripts.origin_of(folder.slug)
            return manuscripts.create(course, folder, user, edited=False, origin=origin)
    differs = manuscripts.folder_of(manuscript).files != folder.files
    if manuscript.edited and differs and not replace:
        slug = manuscript.exercise.slug
        raise Refused(f"{slug} has unpublished edits, which this would replace.", 409)
    return manuscript


def trial(exercise: Exercise, folder: Folder, author_id: int | None, runtime: Runtime) -> Outcome:
    """Stores an unpublished version, for its authors alone to try."""
    try:
        built = _build(exercise, folder, runtime)
    except BrokenExercise as error:
        return Outcome([Finding(False, str(error))])
    return Outcome([], versions.add(exercise, folder, built, author_id).id)


def publish(
    manuscript: Manuscript,
    folder: Folder,
    revision: int,
    author_id: int | None,
    runtime: Runtime,
    progress: Progress,
) -> Outcome:
    """The manuscript becomes `folder` too, unless it has been edited since `revision`."""
    exercise = manuscript.exercise
    try:
        progress("Computing the expected values", 0)
        built = _build(exercise, folder, runtime)
        findings = kinds.validate(folder, kinds.load(exercise.kind, built), runtime, progress)
    except BrokenExercise as error:
        findings = [Finding(False, str(error))]
    if any(finding.blocks for finding in findings):
        return Outcome(findings)
    with writing(exercise, manuscript):
        version = db.session.get(Version, exercise.version_id or 0)
        if not (version and versions.is_of(version, folder)):
            topic = exercise.topic
            versions.publish(version := versions.add(exercise, folder, built, author_id))
            _keep_topics_at_home(exercise.course_id, topic)
        if manuscript.revision == revision:
            if manuscripts.folder_of(manuscript).files != folder.files:
                manuscripts.save(manuscript, folder, db.session.get(User, author_id or 0), revision)
            manuscript.edited = False
    return Outcome(findings, version.id, version.number)


def _keep_topics_at_home(course_id: int | None, preferred: str) -> None:
    """A copied or imported folder names another course's lesson, and means this one's copy."""
    own = db.session.scalars(sa.select(Exercise).filter_by(course_id=course_id)).all()
    lessons = sorted((e for e in own if e.kind == Kind.LESSON), key=lambda e: e.slug == preferred)
    copies = {lesson.family: lesson.slug for lesson in lessons}
    named = sa.select(Exercise).where(Exercise.slug.in_({each.topic for each in own}))
    elsewhere = db.session.scalars(named.where(Exercise.course_id != course_id))
    moves = {each.slug: copies[each.family] for each in elsewhere if each.family in copies}
    for exercise in own:
        exercise.topic = moves.get(exercise.topic, exercise.topic)


def _build(exercise: Exercise, folder: Folder, runtime: Runtime) -> bytes:
    if folder.about.kind != exercise.kind:
        raise BrokenExercise(f'The kind must stay "{exercise.kind}". Start a new exercise instead.')
    try:
        return kinds.build(folder, runtime)
    except SandboxUnavailable as error:
        raise BrokenExercise(str(error)) from error
