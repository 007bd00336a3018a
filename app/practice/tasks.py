from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from app.database import db, writing
from app.jobs.registry import Work, task
from app.jobs.runner import given_up
from app.models.jobs import Job, Priority
from app.models.submissions import Submission
from app.practice import feedback, gradings
from grader.report import Report, Verdict

UNGRADED = {None, Verdict.FAULT}
FAULT = Report(
    verdict=Verdict.FAULT,
    score=0.0,
    spends_attempt=False,
    message="Grading failed on our side. Your answer is kept for staff, and cost no attempt.",
)

# Every submission is read twice like this, and each further statement would cost as much again.
_WHOLE = (
    sa.select(Submission)
    .where(Submission.id == sa.bindparam("id"))
    .options(*map(joinedload, (Submission.exercise, Submission.version, Submission.grading)))
)
_VERDICT = (
    sa.select(Submission.verdict)
    .where(Submission.id == sa.bindparam("id"))
    .with_for_update(key_share=True)
)


def _present(job: Job) -> dict[str, Any]:
    return feedback.reply(db.session.scalars(_WHOLE, {"id": job.submission_id}).one())


@task(Priority.LIVE, present=_present)
def grade_submission(work: Work, counterexample: bool, for_credit: bool) -> None:
    submission = db.session.scalar(_WHOLE, {"id": work.job.submission_id})
    if submission and submission.verdict in UNGRADED:
        report = gradings.grade(
            submission,
            submission.version,
            work.runtime,
            counterexample=counterexample,
            for_credit=for_credit,
        )
        _record_once(submission, report)


@given_up.connect
def _record_fault(job: Job) -> None:
    if job.task == grade_submission.name:
        _record_once(db.session.get_one(Submission, job.submission_id), FAULT)


def _record_once(submission: Submission, report: Report) -> None:
    # A power cut that undoes this also undoes the end of the job, which then runs again.
    with writing(durable=False):
        if db.session.connection().scalar(_VERDICT, {"id": submission.id}) in UNGRADED:
            db.session.expire(submission, gradings.OUTCOME)  # a fault may have come meanwhile
            gradings.record(submission, report)
