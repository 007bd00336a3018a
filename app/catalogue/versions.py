"""Storing a folder as an immutable version, and reading it back."""

from functools import lru_cache
from typing import Any

import msgspec
import sqlalchemy as sa

from app import bundled
from app.database import db, writing
from app.models.exercises import Exercise, Version
from grader import kinds
from grader.folder import Folder


def add(exercise: Exercise, folder: Folder, built: bytes, author_id: int | None = None) -> Version:
    """Stores a version, as yet unpublished."""
    version = Version(
        exercise=exercise,
        fingerprint=bundled.fingerprint(folder),
        files=msgspec.msgpack.encode(folder.files),
        built=built,
        library_versions=bundled.library_versions(),
        author_id=author_id,
    )
    with writing():
        db.session.add(version)
        db.session.flush()
    return version


def publish(version: Version) -> None:
    """Numbers the version and makes it the one that learners get."""
    exercise, about = version.exercise, folder_of(version).about
    with writing(exercise):
        last = sa.select(sa.func.max(Version.number)).where(Version.exercise_id == exercise.id)
        version.number = version.number or (db.session.scalar(last) or 0) + 1
        exercise.version_id = version.id
        for name, value in msgspec.structs.asdict(about).items():
            setattr(exercise, name, value)


def is_of(version: Version, folder: Folder) -> bool:
    """Whether building the folder here and now would give this very version."""
    return version.fingerprint == bundled.fingerprint(folder)


def folder_of(version: Version) -> Folder:
    return _opened(version.exercise.slug, version.id, version.fingerprint)[0]


def built_of(version: Version) -> Any:
    """The `Built` of the version's kind."""
    return _opened(version.exercise.slug, version.id, version.fingerprint)[1]


@lru_cache(maxsize=200)
def _opened(slug: str, version_id: int, fingerprint: str) -> tuple[Folder, Any]:
    """The fingerprint is here to tell apart versions of different databases."""
    stored = sa.select(Version.files, Version.built).where(Version.id == version_id)
    files, built = db.session.execute(stored).one()
    folder = Folder(slug, msgspec.msgpack.decode(files))
    return folder, kinds.load(folder.about.kind, built)
