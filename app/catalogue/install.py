"""Loads the bundled course into the database."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa

from app import bundled, current
from app.catalogue import versions
from app.database import db, writing
from app.models.exercises import Exercise, Version
from app.settings import CORES
from grader.folder import Folder
from grader.kinds import Progress, Runtime
from grader.sandbox import SandboxUnavailable


def install(runtime: Runtime, progress: Progress, only: Collection[str] | None = None) -> None:
    """Gives each bundled exercise that is new or has changed a new version.

    Earlier versions stay, and so do the assignments that use them.
    """
    settings = current.settings()
    folders = [
        Folder.read(p) for slug, p in bundled.paths().items() if only is None or slug in only
    ]
    changed = [folder for folder in folders if _is_news(folder)]

    def build(folder: Folder) -> bytes | None:
        try:
            return bundled.build(folder, settings, runtime)
        except SandboxUnavailable:
            return None  # what runs nobody's code is still served

    with ThreadPoolExecutor(CORES) as threads:
        for done, built in enumerate(threads.map(build, changed)):
            progress(changed[done].slug, (done + 1) / len(changed))
            if built is not None:
                _store(changed[done], built)
    if only is None:
        _list_only([folder.slug for folder in folders])


def _list_only(slugs: Collection[str]) -> None:
    """What a release drops is closed to practice. Its versions and learners' work stay."""
    is_shipped = Exercise.slug.in_(slugs)
    wrong = sa.update(Exercise).where(Exercise.course_id.is_(None), Exercise.listed != is_shipped)
    with writing():
        db.session.execute(wrong.values(listed=is_shipped))


def _is_news(folder: Folder) -> bool:
    """An instructor's exercise under the same slug is never replaced."""
    stored = db.session.execute(
        sa.select(Exercise.course_id, Version.fingerprint)
        .outerjoin(Version, Version.id == Exercise.version_id)
        .where(Exercise.slug == folder.slug)
    ).first()
    return not stored or (
        not stored.course_id and stored.fingerprint != bundled.fingerprint(folder)
    )


def _store(folder: Folder, built: bytes) -> None:
    with writing():
        if _is_news(folder):  # another process may have got here first
            exercise = db.session.scalar(sa.select(Exercise).filter_by(slug=folder.slug))
            exercise = exercise or Exercise(
                slug=folder.slug, kind=folder.about.kind, title=folder.about.title, listed=True
            )
            versions.publish(versions.add(exercise, folder, built))
