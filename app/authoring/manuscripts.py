"""A course's working copies: starting, saving and deleting them."""

import itertools
import re
from collections.abc import Iterator

import msgspec
import sqlalchemy as sa

from app import bundled
from app.authoring import trials
from app.catalogue import versions
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import User
from app.models.assignments import Item
from app.models.authoring import Manuscript
from app.models.base import now
from app.models.courses import Course
from app.models.exercises import Exercise, Version
from app.models.submissions import Submission
from grader.folder import Folder, Kind


def of_course(course: Course) -> sa.Select[Manuscript]:
    own = sa.select(Manuscript).join(Manuscript.exercise).where(Exercise.course_id == course.id)
    return own.order_by(Exercise.order, Exercise.title)


def folder_of(manuscript: Manuscript) -> Folder:
    return Folder(manuscript.exercise.slug, msgspec.msgpack.decode(manuscript.files))


def copyable(version: Version) -> Folder:
    """The version's folder, with a solution that can be edited even if it was only an import."""
    folder = versions.folder_of(version)
    if version.exercise.kind != Kind.CODE or version.exercise.course_id:
        return folder
    solution = versions.built_of(version).solution.encode()
    return Folder(folder.slug, folder.files | {"solution.py": solution})


def create(
    course: Course,
    folder: Folder,
    user: User | None,
    *,
    edited: bool = True,
    origin: str | None = None,
) -> Manuscript:
    """A new exercise, under the folder's slug or the nearest that is free."""
    with writing(course):
        slug = next(slug for slug in _slugs(course, folder.slug) if _is_free(slug))
        about = msgspec.structs.asdict(folder.about)
        manuscript = Manuscript(
            exercise=Exercise(slug=slug, course_id=course.id, origin=origin, **about),
            files=msgspec.msgpack.encode(folder.files),
            editor=user,
            edited=edited,
        )
        db.session.add(manuscript)
        db.session.flush()
    return manuscript


def matching(course: Course, name: str) -> Manuscript | None:
    """The exercise that an earlier import of a folder with this name made."""
    if same := db.session.scalar(of_course(course).where(Exercise.slug == name)):
        return same
    # In course 1, `quiz-1` may be a name of its own. Only its origin says that it was `quiz`.
    kin = of_course(course).where(Exercise.origin.in_([name, origin_of(name)]))
    numbered = re.compile(rf"{re.escape(_numbered(course, name))}(-[0-9]+)?")
    found = [each for each in db.session.scalars(kin) if numbered.fullmatch(each.exercise.slug)]
    return min(found, key=lambda each: (len(each.exercise.slug), each.exercise_id), default=None)


def origin_of(name: str) -> str | None:
    """Under a name that is taken, a folder is most likely an export of that exercise."""
    if namesake := db.session.scalar(sa.select(Exercise).filter_by(slug=name)):
        return namesake.family
    return name if name in bundled.paths() else None


def check_revision(manuscript: Manuscript, revision: int) -> None:
    """Nobody may overwrite or publish what they have not seen."""
    if manuscript.revision != revision:
        editor = manuscript.editor.name if manuscript.editor else "Somebody"
        raise Refused(f"{editor} has changed this exercise since you opened it.", 409)


def save(manuscript: Manuscript, folder: Folder, user: User | None, revision: int) -> None:
    with writing(manuscript):
        check_revision(manuscript, revision)
        manuscript.files = msgspec.msgpack.encode(folder.files)
        manuscript.revision, manuscript.edited = revision + 1, True
        manuscript.editor, manuscript.saved_at = user, now()


def delete(manuscript: Manuscript) -> None:
    exercise = manuscript.exercise
    with writing(exercise):
        in_use = sa.or_(
            sa.exists().where(Item.exercise_id == exercise.id),
            sa.exists().where(
                Submission.exercise_id == exercise.id,
                ~Submission.context.startswith(f"{trials.CONTEXT}-"),
            ),
        )
        if db.session.scalar(sa.select(in_use)):
            raise Refused("It is assigned or has been answered, so it has to stay.", 409)
        db.session.execute(sa.delete(Submission).filter_by(exercise_id=exercise.id))
        db.session.execute(sa.delete(Exercise).filter_by(id=exercise.id))


def _slugs(course: Course, wanted: str) -> Iterator[str]:
    """Slugs are shared by all courses, so a taken one gets the course's number."""
    yield wanted
    yield (numbered := _numbered(course, wanted))
    yield from (f"{numbered}-{number}" for number in itertools.count(2))


def _numbered(course: Course, wanted: str) -> str:
    return f"{wanted[:52]}-{course.id}"


def _is_free(slug: str) -> bool:
    is_taken = db.session.scalar(sa.select(sa.exists().where(Exercise.slug == slug)))
    return not is_taken and slug not in bundled.paths()
