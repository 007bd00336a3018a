"""Expected values hold for the libraries that computed them. Others are tested before grading."""

import threading

from flask import current_app

from app import bundled
from app.catalogue import versions
from app.database import db, insert_if_absent
from app.jobs import workers
from app.jobs.registry import NotNow
from app.models.exercises import Version
from app.models.jobs import Lane, Worker
from app.models.operations import Revalidation
from app.operations.logs import Loggable
from grader import kinds
from grader.folder import Kind
from grader.kinds import Runtime

_validating = threading.Lock()


class WrongLibraries(Loggable):
    """No worker that is alive can grade a version."""


def require_valid(version: Version, runtime: Runtime) -> None:
    """Returns only if this process may grade the version. Other kinds run no code to grade."""
    libraries = bundled.library_versions()
    if version.library_versions == libraries or version.exercise.kind != Kind.CODE:
        return
    found = db.session.get(Revalidation, (version.id, libraries)) or _validate(version, runtime)
    if not found.problem:
        return
    able = workers.alive().where(
        Worker.lane == Lane.CODE, Worker.library_versions == version.library_versions
    )
    if db.session.scalar(able.limit(1)):
        raise NotNow
    raise WrongLibraries(
        f"{version.exercise.slug} was built with {version.library_versions}, and fails its "
        f"validation with {libraries}. Start a worker with the first, or publish it and regrade."
    )


def _validate(version: Version, runtime: Runtime) -> Revalidation:
    if not _validating.acquire(blocking=False):
        raise NotNow  # rather than have every thread wait for the one that validates
    try:
        libraries = bundled.library_versions()
        current_app.logger.info("Revalidating %s with %s", version.exercise.slug, libraries)
        folder, built = versions.folder_of(version), versions.built_of(version)
        findings = kinds.validate(folder, built, runtime, lambda step, share: None)
        problem = next((finding.message for finding in findings if finding.blocks), "")
        insert_if_absent(
            Revalidation, version_id=version.id, library_versions=libraries, problem=problem
        )
        return db.session.get_one(Revalidation, (version.id, libraries))
    finally:
        _validating.release()
