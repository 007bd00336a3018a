"""Grading a submission, and recording the result."""

import msgspec
from blinker import Namespace

from app.catalogue import versions
from app.database import db, writing
from app.models.exercises import Version
from app.models.submissions import Grading, Marker, Submission
from app.operations.revalidation import require_valid
from grader import kinds, quiz
from grader.folder import Kind
from grader.kinds import Answer, Runtime
from grader.report import Report, Verdict

graded = Namespace().signal("graded")
"""Sent with the submission, in the transaction that changes its current grading."""

OUTCOME = ("verdict", "score", "mistake", "behaviour", "spends_attempt")
"""What a grading copies from its report, and a submission from its current grading."""


def grade(
    submission: Submission,
    version: Version,
    runtime: Runtime,
    *,
    counterexample: bool,
    for_credit: bool,
) -> Report:
    """The one grading function, for first gradings and regrades, on any host."""
    require_valid(version, runtime)
    kind = version.exercise.kind
    answer = Answer(text_for(submission, version), submission.variant, counterexample)
    report = kinds.grade(kind, versions.built_of(version), answer, runtime)
    if for_credit and kind == Kind.WRITTEN and report.spends_attempt:
        # The model's marks stay in the report, as suggestions.
        message = "Your answer is in. It waits for staff to mark it."
        return msgspec.structs.replace(report, verdict=Verdict.PENDING, score=0.0, message=message)
    return report


def text_for(submission: Submission, version: Version) -> str:
    """The answer as that version should read it: a quiz's letters stand for the options shown."""
    if version.id == submission.version_id or version.exercise.kind != Kind.QUIZ:
        return submission.text
    asked, other = versions.built_of(submission.version), versions.built_of(version)
    return quiz.relettered(Answer(submission.text, submission.variant), asked, other)


def add(submission: Submission, version_id: int, report: Report, marker: Marker) -> Grading:
    """Stores a grading without making it the current one."""
    grading = Grading(
        submission_id=submission.id,
        version_id=version_id,
        marker=marker,
        report_json=msgspec.json.encode(report),
        **{name: getattr(report, name) for name in OUTCOME},
    )
    with writing():
        db.session.add(grading)
        db.session.flush()
    return grading


def make_current(submission: Submission, grading: Grading) -> None:
    with writing():
        submission.grading_id = grading.id
        for name in OUTCOME:
            setattr(submission, name, getattr(grading, name))
        db.session.expire(submission, ["grading"])
        graded.send(submission)


def record(submission: Submission, report: Report, marker: Marker = Marker.GRADER) -> None:
    """Stores a grading against the submission's own version, as the current one."""
    with writing():
        make_current(submission, add(submission, submission.version_id, report, marker))
