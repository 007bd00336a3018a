"""The rules of an interview's tasks, and the banner above them."""

import dataclasses
from datetime import datetime

import sqlalchemy as sa
from flask import abort, has_request_context, redirect, render_template, request, url_for
from sqlalchemy.orm import joinedload

from app.catalogue import versions
from app.database import db
from app.errors import Refused
from app.models.accounts import User
from app.models.exercises import Exercise, Version
from app.models.interviews import INTERVIEW, Format, Interview, InterviewTask
from app.models.submissions import Draft, Submission
from app.practice import rules
from app.practice.rules import Feedback, Rules
from grader.code.built import Built, Mistake

WITH_EXERCISE = joinedload(InterviewTask.version).joinedload(Version.exercise)


def own(user: User, interview_id: int) -> Interview:
    found = sa.select(Interview).filter_by(id=interview_id, user_id=user.id)
    found = found.options(joinedload(Interview.tasks).options(WITH_EXERCISE))
    # Afresh: under a lock, what matters is whether it has finished since it was last read.
    found = found.execution_options(populate_existing=True)
    return db.session.scalars(found).unique().one_or_none() or abort(404)


@rules.context(INTERVIEW)
def _rules(user: User, exercise: Exercise, interview_id: int, at: datetime) -> Rules:
    interview = own(user, interview_id)
    task = next((t for t in interview.tasks if t.version.exercise_id == exercise.id), None)
    if task is None:
        abort(404)
    if interview.is_over(at) and has_request_context() and request.endpoint == "practice.exercise":
        # The countdown ends by reloading the task's page.
        abort(redirect(url_for("interviews.show", interview_id=interview.id)))
    if reason := rules.withheld(user).get(exercise.id):
        raise Refused(reason, 403)
    return rules_of(interview, task, at)


def rules_of(interview: Interview, task: InterviewTask, at: datetime) -> Rules:
    plain = Rules(
        task.version,
        interview.context,
        closed="This interview is over." if interview.is_over(at) else "",
        starter=bug.source if (bug := bug_of(task)) else None,
        variant=task.variant,
        section="Interview",
    )
    if interview.finished_at:
        return plain
    return dataclasses.replace(
        plain,
        feedback=Feedback.HELD,
        hints=False,
        solution=False,
        own_input=False,
        ends_at=interview.ends_at,
        banner=lambda: render_template(
            "interviews/banner.html", interview=interview, task=task, begun=begun(interview)
        ),
    )


def bug_of(task: InterviewTask) -> Mistake | None:
    """The known mistake that a "find the bug" task starts from."""
    if task.format != Format.BUG:
        return None
    built: Built = versions.built_of(task.version)
    return built.mistakes[task.variant]


def begun(interview: Interview) -> set[int]:
    """The ids of the exercises that have an answer, submitted or not."""
    place = {"user_id": interview.user_id, "context": interview.context}
    drafted = sa.select(Draft.exercise_id).filter_by(**place).where(Draft.text != "")
    submitted = sa.select(Submission.exercise_id).filter_by(**place, spends_attempt=True)
    return set(db.session.scalars(drafted.union(submitted)))
