"""What a learner is shown of a grading."""

from typing import Any

import msgspec
from flask import render_template
from markupsafe import Markup

from app.catalogue import versions
from app.insight import named_mistakes
from app.models.submissions import Submission
from app.practice.rules import Feedback, Rules, rules_for
from grader.folder import Kind
from grader.report import Report, Verdict

RECEIVED = Report(
    verdict=Verdict.PENDING, score=0.0, message="Your answer is in. Feedback comes at the end."
)


def shown(submission: Submission, rules: Rules) -> Report | None:
    """The part of the current report that its learner may see. `None` until it is graded."""
    if submission.grading is None:
        return None
    report = named_mistakes.explained(submission, submission.grading.report)
    if rules.feedback == Feedback.HELD and report.spends_attempt:
        return RECEIVED
    hidden: dict[str, object] = {"behaviour": ""}
    if not rules.counterexample:
        hidden["counterexample"] = None
    if submission.exercise.kind == Kind.QUIZ and not rules.hints:
        hidden["mistake"], hidden["diagnosis"] = None, ""
    if rules.feedback == Feedback.TOTAL or (rules.for_credit and report.verdict == Verdict.PENDING):
        hidden["points"] = ()
    if rules.feedback == Feedback.TOTAL and any(case.hidden for case in report.cases):
        visible = tuple(case for case in report.cases if not case.hidden)
        hidden["cases"] = visible
        if report.verdict != Verdict.PASSED and all(c.verdict == Verdict.PASSED for c in visible):
            # Even the verdict and the count of failures would say something of single cases.
            hidden["verdict"] = Verdict.WRONG
            hidden["message"] = "The visible cases pass, but not all the hidden ones do."
        elif report.verdict != Verdict.PASSED and report.spends_attempt:
            failed = next(case for case in visible if case.verdict != Verdict.PASSED)
            hidden["verdict"], hidden["message"] = failed.verdict, failed.message
    return msgspec.structs.replace(report, **hidden)


def render(submission: Submission, report: Report, rules: Rules) -> Markup:
    assert submission.grading
    return Markup(
        render_template(
            "practice/feedback.html",
            submission=submission,
            exercise=submission.exercise,
            built=versions.built_of(submission.grading.version),
            report=report,
            rules=rules,
            held=report is RECEIVED,
        )
    )


def reply(submission: Submission) -> dict[str, Any]:
    """What the page of a graded submission's learner is told."""
    rules = rules_for(submission.user, submission.exercise, submission.context)
    report = shown(submission, rules)
    assert report
    return {
        "html": render(submission, report, rules),
        "verdict": report.verdict,
        "score": report.score,
        "spends_attempt": report.spends_attempt,
        "line": report.line,
        "attempts_left": rules.attempts_left,
        "closed": rules.closed,
    }
