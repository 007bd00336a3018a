from typing import Any

from app.database import db, writing
from app.jobs.registry import Work, task
from app.jobs.runner import given_up
from app.models.jobs import Job, Priority
from app.models.submissions import Submission
from app.practice import feedback, gradings
from grader.report import Report, Verdict

FAULT = Report(
    verdict=Verdict.FAULT,
    score=0.0,
    spends_attempt=False,
    message="Grading failed on our side. Your answer is kept for staff, and cost no attempt.",
)


def _present(job: Job) -> dict[str, Any]:
    return feedback.reply(db.session.get_one(Submission, job.submission_id))


@task(Priority.LIVE, present=_present)
def grade_submission(work: Work, counterexample: bool, for_credit: bool) -> None:
    submission = db.session.get(Submission, work.job.submission_id)
    if submission and _needs_grading(submission):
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


def _needs_grading(submission: Submission) -> bool:
    return submission.verdict in {None, Verdict.FAULT}


def _record_once(submission: Submission, report: Report) -> None:
    # A power cut that undoes this also undoes the end of the job, which then runs again.
    with writing(submission, durable=False):
        if _needs_grading(submission):
            gradings.record(submission, report)
