from datetime import timedelta
from typing import Any

import msgspec
import sqlalchemy as sa
from flask import render_template

from app.authoring import publishing, trials
from app.authoring.publishing import Outcome
from app.database import db, writing
from app.jobs import queue
from app.jobs.registry import Work, chore, task
from app.models.accounts import User
from app.models.assignments import Item
from app.models.authoring import Manuscript
from app.models.base import now
from app.models.exercises import Exercise, Version
from app.models.jobs import Job, Priority
from app.models.submissions import Draft, Submission
from app.practice.submissions import lane_of
from grader.folder import Folder

TRIAL_LIFETIME = timedelta(days=1)
DELETED = Outcome([])


def start_publishing(manuscript: Manuscript, folder: Folder, user: User) -> Job:
    with writing():
        job = queue.enqueue(
            publish_exercise,
            user.id,
            lane=lane_of(manuscript.exercise.kind),
            revision=manuscript.revision,
            **_snapshot(manuscript, folder),
        )
        db.session.flush()
        manuscript.job_id = job.id
    return job


def start_trial(manuscript: Manuscript, folder: Folder, user: User) -> Job:
    return queue.enqueue(try_exercise, user.id, **_snapshot(manuscript, folder))


def outcome_of(job: Job) -> Outcome:
    return msgspec.json.decode(job.result or b"", type=Outcome)


def _snapshot(manuscript: Manuscript, folder: Folder) -> dict[str, Any]:
    """The job carries the files, so that later edits cannot change what it works on."""
    return {"exercise_id": manuscript.exercise_id, "files": msgspec.to_builtins(folder.files)}


def _folder(exercise: Exercise, files: dict[str, str]) -> Folder:
    return Folder(exercise.slug, msgspec.convert(files, dict[str, bytes]))


def _present(job: Job) -> dict[str, Any]:
    outcome = outcome_of(job)
    version = db.session.get(Version, outcome.version_id or 0)
    if version and job.task == try_exercise.name:
        return {"location": trials.url_of(version)}
    behind = sa.select(Item).filter_by(exercise_id=job.arguments["exercise_id"])
    html = render_template(
        "authoring/report.html",
        findings=outcome.findings,
        version=version,
        behind=db.session.scalars(behind.where(Item.version_id != outcome.version_id)).all(),
    )
    return {"html": html, "number": outcome.number}


@task(Priority.PUBLISH, present=_present)
def publish_exercise(work: Work, exercise_id: int, files: dict[str, str], revision: int) -> Outcome:
    if not (manuscript := db.session.get(Manuscript, exercise_id)):
        return DELETED
    folder = _folder(manuscript.exercise, files)
    author_id = work.job.owner_id
    return publishing.publish(manuscript, folder, revision, author_id, work.runtime, work.progress)


@task(Priority.LIVE, present=_present)
def try_exercise(work: Work, exercise_id: int, files: dict[str, str]) -> Outcome:
    if not (exercise := db.session.get(Exercise, exercise_id)):
        return DELETED
    return publishing.trial(exercise, _folder(exercise, files), work.job.owner_id, work.runtime)


@chore(every=timedelta(hours=1))
def forget_trials() -> None:
    is_old = Version.created_at < now() - TRIAL_LIFETIME
    with writing():
        for key in db.session.scalars(sa.select(Version.id).filter_by(number=None).where(is_old)):
            for table in (Submission, Draft):
                db.session.execute(sa.delete(table).filter_by(context=f"{trials.CONTEXT}-{key}"))
            db.session.execute(sa.delete(Version).filter_by(id=key))
