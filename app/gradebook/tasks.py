from contextlib import suppress
from itertools import batched

import sqlalchemy as sa

from app.database import db, writing
from app.errors import Refused
from app.gradebook import marking, proposals
from app.gradebook.work import filed_under
from app.jobs import queue
from app.jobs.registry import Work, task
from app.models.assignments import CONTEXT, Item
from app.models.grades import Proposal, Regrade, Stage
from app.models.jobs import Priority
from app.models.submissions import Marker, Submission
from app.practice import gradings
from app.practice.submissions import lane_of

BATCH = 100
"""Rows to a transaction, so that live submissions get their turns at writing."""

_LEFT_BEHIND = (
    sa.select(Regrade)
    .join(Item)
    .where(Regrade.old_version_id == sa.bindparam("version_id"), Regrade.stage != Stage.UNDONE)
    .where(Item.assignment_id == sa.bindparam("assignment_id"))
)


def behind(regrade: Regrade) -> sa.Select[int]:
    """The ids of the graded submissions that were not made on the new version."""
    found = sa.select(Submission.id).where(filed_under(regrade.item))
    return found.where(
        Submission.verdict.is_not(None), Submission.version_id != regrade.new_version_id
    )


def has_proposal(regrade: Regrade) -> sa.Exists:
    return sa.exists().where(
        Proposal.regrade_id == regrade.id, Proposal.submission_id == Submission.id
    )


@task(Priority.PUBLISH)
def plan_regrade(work: Work, regrade_id: int) -> None:
    if regrade := db.session.get(Regrade, regrade_id):
        ids = db.session.scalars(behind(regrade).where(~has_proposal(regrade))).all()
        for batch in batched(ids, BATCH, strict=False):
            with writing():
                for submission_id in batch:
                    _enqueue(regrade, submission_id)


@gradings.graded.connect
def _catch_up(submission: Submission) -> None:
    """A submission graded after the plan was made joins the regrade, even one since applied."""
    prefix, _, number = submission.context.partition("-")
    if prefix == CONTEXT:
        place = {"version_id": submission.version_id, "assignment_id": int(number)}
        for regrade in db.session.scalars(_LEFT_BEHIND, place).all():
            if _is_wanted(regrade, submission):
                _enqueue(regrade, submission.id)


def _enqueue(regrade: Regrade, submission_id: int) -> None:
    lane = lane_of(regrade.item.exercise.kind)
    queue.enqueue(
        regrade_submission, None, submission_id=submission_id, lane=lane, regrade_id=regrade.id
    )


def _is_wanted(regrade: Regrade, submission: Submission) -> bool:
    is_live = regrade.stage != Stage.UNDONE
    return is_live and not db.session.get(Proposal, (regrade.id, submission.id))


@task(Priority.REGRADE)
def regrade_submission(work: Work, regrade_id: int) -> None:
    regrade = db.session.get(Regrade, regrade_id)
    submission = db.session.get(Submission, work.job.submission_id)
    if not (regrade and submission and _is_wanted(regrade, submission)):
        return
    report = gradings.grade(
        submission, regrade.new_version, work.runtime, counterexample=False, for_credit=True
    )
    # If a power cut undoes this, it undoes the end of the job too.
    with writing(regrade.item, durable=False):
        regrade = db.session.get(Regrade, regrade_id, populate_existing=True)
        if regrade and _is_wanted(regrade, submission):
            grading = gradings.add(submission, regrade.new_version_id, report, Marker.GRADER)
            db.session.add(
                Proposal(regrade_id=regrade.id, submission_id=submission.id, grading_id=grading.id)
            )
            if regrade.stage == Stage.APPLIED and regrade.item.version_id == grading.version_id:
                db.session.flush()
                proposals.decide(regrade, submission.user_id)


@task(Priority.PUBLISH)
def confirm_sure_marks(work: Work, item_id: int, last_grading_id: int) -> None:
    """Confirms each waiting answer of which the model was sure when staff asked."""
    if not (item := db.session.get(Item, item_id)):
        return
    asked = marking.undisputed(item).where(Submission.grading_id <= last_grading_id)
    sure = [
        (each, each.grading.id)
        for each in db.session.scalars(asked)
        if each.grading and marking.is_sure(each.grading.report)
    ]
    for done, (submission, seen) in enumerate(sure):
        work.progress("Confirming", done / len(sure))
        with suppress(Refused):  # somebody has marked it meanwhile
            marking.mark(item, submission, work.job.owner_id, seen)
