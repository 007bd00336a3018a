from typing import Any

import msgspec
from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import learner_required, me
from app.database import writing
from app.errors import Refused
from app.models.submissions import Marker, Submission
from app.practice import feedback, submissions
from app.practice.rules import Rules, rules_for
from app.written import disputes, marker, marks
from app.written.marksheet import marksheet
from grader.report import Report
from grader.written import MAX_CHARACTERS

blueprint = Blueprint("written", __name__)
blueprint.add_app_template_global(marksheet)
blueprint.add_app_template_global(marks.rubric_of)
blueprint.add_app_template_global(disputes.by_point, "disputes_of")
blueprint.add_app_template_global(marker.status, "marker_status")
blueprint.record_once(
    lambda state: state.app.jinja_env.globals.update(
        MAX_WRITTEN=MAX_CHARACTERS, MAX_REASON=disputes.MAX_REASON
    )
)


@blueprint.post("/marker")
@learner_required
def await_marker() -> dict[str, Any]:
    """Starts fetching the model if nobody has yet, and says how far that has got."""
    marker.ask_for()
    return msgspec.structs.asdict(marker.status())


@blueprint.post("/submissions/<int:submission_id>/marks")
@learner_required
@submissions.rate_limited
def self_mark(submission_id: int) -> ResponseReturnValue:
    submission, rules, report = _marked(submission_id)
    earned = {
        point.id: choice == "earned"
        for point in report.points
        if (choice := request.form.get(f"point-{point.id}")) in {"earned", "missed"}
    }
    with writing(submission):
        if not may_self_mark(submission, rules):
            raise Refused("Only staff can change these marks.", 403)
        if earned:
            marks.decide(submission, earned, Marker.LEARNER)
    return _back_to(submission)


@blueprint.post("/submissions/<int:submission_id>/disputes")
@learner_required
def dispute(submission_id: int) -> ResponseReturnValue:
    submission, rules, report = _marked(submission_id)
    if not rules.for_credit:
        raise Refused("This answer is not for credit, so you can change the mark yourself.")
    point_id = request.form.get("point", "")
    if point_id not in {point.id for point in report.points}:
        raise Refused("The rubric has no such point.")
    disputes.lodge(submission, point_id, request.form.get("reason", ""))
    return _back_to(submission)


@blueprint.app_template_global()
def may_self_mark(submission: Submission, rules: Rules) -> bool:
    return not rules.for_credit and bool(
        submission.grading and submission.grading.marker != Marker.STAFF
    )


def _marked(submission_id: int) -> tuple[Submission, Rules, Report]:
    """The learner's own written answer, with marks that the learner may see."""
    submission = submissions.numbered(me(), submission_id)
    rules = rules_for(me(), submission.exercise, submission.context)
    report = feedback.shown(submission, rules)
    if report is None or not report.points:
        raise Refused("This answer has no marks to change yet.", 403)
    return submission, rules, report


def _back_to(submission: Submission) -> ResponseReturnValue:
    """Marks are shown on several pages: the question, the submission, an interview's report."""
    page = request.referrer or ""
    if not page.startswith(request.host_url):
        page = url_for("practice.submission", submission_id=submission.id)
    return redirect(f"{page}#marks-{submission.id}", 303)
