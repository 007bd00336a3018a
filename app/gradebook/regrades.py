"""A regrade's life: started, previewed, then applied or discarded, and perhaps undone."""

from dataclasses import dataclass

import sqlalchemy as sa

from app.database import db, writing
from app.errors import Refused
from app.gradebook import proposals, tasks, trail, work
from app.jobs import queue
from app.models.accounts import User
from app.models.assignments import Item
from app.models.grades import Action, Regrade, Stage
from app.models.jobs import Job, State
from app.models.submissions import Submission
from grader.folder import Kind

STALE = "This regrade has moved on since the page was opened. Reload it."


@dataclass(frozen=True)
class Completion:
    total: int
    done: int
    failed: int
    """Set aside. They keep their gradings, and catch up if a retry works."""

    @property
    def is_complete(self) -> bool:
        return self.done + self.failed >= self.total


def latest(item: Item, stage: Stage) -> Regrade | None:
    """The one that can be applied, or undone, with the item's version as it now is."""
    version = Regrade.old_version_id if stage == Stage.OPEN else Regrade.new_version_id
    found = sa.select(Regrade).filter_by(item_id=item.id, stage=stage)
    found = found.where(version == item.version_id).order_by(Regrade.id.desc()).limit(1)
    return db.session.scalar(found.execution_options(populate_existing=True))


def start(item: Item) -> Regrade:
    """Grades the item's submissions against the latest version, and changes no score."""
    with writing(item):
        if item.version_id == item.exercise.version_id:
            raise Refused("This assignment already uses the latest version.", 409)
        if running := latest(item, Stage.OPEN):
            return running
        regrade = Regrade(
            item=item,
            old_version_id=item.version_id,
            new_version_id=item.exercise.version_id,
            last_submission_id=db.session.scalar(sa.select(sa.func.max(Submission.id))) or 0,
        )
        db.session.add(regrade)
        db.session.flush()
        queue.enqueue(tasks.plan_regrade, None, regrade_id=regrade.id)
    return regrade


def progress(regrade: Regrade) -> Completion:
    aside = sa.select(Job.submission_id).where(_jobs_of(regrade), Job.state == State.SET_ASIDE)
    done = tasks.has_proposal(regrade)
    counts = tasks.behind(regrade).with_only_columns(
        sa.func.count(),
        sa.func.count().filter(done),
        sa.func.count().filter(Submission.id.in_(aside), ~done),
    )
    total, *ended = db.session.execute(
        counts.where(Submission.id <= regrade.last_submission_id)
    ).one()
    return Completion(total, *ended)


def marked_by_staff(regrade: Regrade) -> int:
    if regrade.item.exercise.kind != Kind.WRITTEN:
        return 0
    marked = sa.select(sa.func.count()).where(work.filed_under(regrade.item))
    return db.session.scalar(marked.where(proposals.MARKED_BY_STAFF)) or 0


def apply(item: Item, regrade_id: int, author: User, *, may_fall: bool, marks_again: bool) -> None:
    """Scores and the item's version move together, or not at all."""
    with writing(item):
        regrade = _held(item, regrade_id, Stage.OPEN)
        if not progress(regrade).is_complete:
            raise Refused("The regrade has not finished. Wait for its preview.", 409)
        regrade.may_fall, regrade.marks_again = may_fall, marks_again
        regrade.stage, regrade.author_id = Stage.APPLIED, author.id
        item.version_id, marked = regrade.new_version_id, marked_by_staff(regrade)
        effects = proposals.decide(regrade)
        falls = sum(effect.falls for effect in effects)
        said = (
            f"Regraded from version {regrade.old_version.number} to {regrade.new_version.number}. "
            f"Scores raised: {len(effects) - falls}. "
            f"Scores {'lowered' if may_fall else 'kept from falling'}: {falls}."
        )
        if marked:
            said += (
                f" Staff's marks {'sent back to the queue' if marks_again else 'kept'}: {marked}."
            )
        trail.note(item, None, author.id, Action.REGRADE, said)


def discard(item: Item, regrade_id: int) -> None:
    with writing(item):
        regrade = _held(item, regrade_id, Stage.OPEN)
        _drop_jobs(regrade)
        db.session.delete(regrade)


def undo(item: Item, regrade_id: int, author: User) -> None:
    """What was submitted or marked since keeps the grading that it was given."""
    with writing(item):
        regrade = _held(item, regrade_id, Stage.APPLIED)
        if running := latest(item, Stage.OPEN):
            discard(item, running.id)
        _drop_jobs(regrade)
        restored = proposals.restore(regrade)
        regrade.stage, item.version_id = Stage.UNDONE, regrade.old_version_id
        said = (
            f"Regrade undone, from version {regrade.new_version.number} "
            f"back to {regrade.old_version.number}. Gradings restored: {restored}."
        )
        trail.note(item, None, author.id, Action.REGRADE, said)


def _held(item: Item, regrade_id: int, stage: Stage) -> Regrade:
    regrade = latest(item, stage)
    if regrade is None or regrade.id != regrade_id:
        raise Refused(STALE, 409)
    return regrade


def _jobs_of(regrade: Regrade) -> sa.ColumnElement[bool]:
    is_regrading = Job.task == tasks.regrade_submission.name
    return sa.and_(is_regrading, Job.arguments["regrade_id"].as_integer() == regrade.id)


def _drop_jobs(regrade: Regrade) -> None:
    db.session.connection().execute(sa.delete(Job).where(_jobs_of(regrade), ~Job.running))
