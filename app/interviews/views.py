import sqlalchemy as sa
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy.orm import selectinload

from app import paging
from app.accounts.access import learner_required, me
from app.catalogue import versions
from app.diffs import changed_lines
from app.interviews import context, lifecycle, plan
from app.interviews.results import TaskResult, results_of
from app.models.base import now
from app.models.interviews import Interview, InterviewTask
from app.practice import feedback, rules
from app.review import mastery
from app.review.days import Today
from app.security import limiter
from grader.folder import STATEMENT, Kind

blueprint = Blueprint("interviews", __name__)

REPORTS_PAGE = 10


@blueprint.app_template_global()
def task_url(interview: Interview, task: InterviewTask) -> str:
    return url_for("practice.exercise", slug=task.version.exercise.slug, context=interview.context)


@blueprint.get("/interview")
@learner_required
def index() -> str:
    finished = (
        sa.select(Interview)
        .where(Interview.user_id == me().id, Interview.finished_at.is_not(None))
        .order_by(Interview.started_at.desc())
        .options(selectinload(Interview.tasks).options(context.WITH_EXERCISE))
    )
    page = paging.of_models(finished, REPORTS_PAGE)
    return render_template(
        "interviews/index.html",
        lengths=plan.LENGTHS,
        running=lifecycle.running(me()),
        standing=mastery.standing(me()),
        today=Today.in_browser(),
        page=page,
        reports=list(zip(page.rows, results_of(me(), page.rows), strict=True)),
    )


@blueprint.post("/interview")
@learner_required
@limiter.limit("60 per hour")
def start() -> ResponseReturnValue:
    interview = lifecycle.start(me(), request.form.get("minutes", 0, type=int))
    return redirect(task_url(interview, interview.tasks[0]), 303)


@blueprint.get("/interview/<int:interview_id>")
@learner_required
def show(interview_id: int) -> str:
    """The list of tasks while it runs, and then its report."""
    interview = context.own(me(), interview_id)
    if not interview.is_over(now()):
        return render_template(
            "interviews/overview.html",
            interview=interview,
            begun=context.begun(interview),
            seconds_left=(interview.ends_at - now()).total_seconds(),
        )
    [results] = results_of(me(), [interview])
    if not interview.finished_at or (results.ungraded and "early" not in request.args):
        jobs = [url_for("jobs.show", job_id=job_id) for job_id in results.awaited_jobs()]
        return render_template("interviews/grading.html", interview=interview, jobs=jobs)
    standing = mastery.standing(me())
    return render_template(
        "interviews/report.html",
        interview=interview,
        results=results,
        topics=results.by_topic(standing),
        practisable=[item.exercise for item in standing.items],
        withheld=rules.withheld(me()),
        details_of=lambda result: _details(interview, result),
    )


@blueprint.post("/interview/<int:interview_id>/finish")
@learner_required
def finish(interview_id: int) -> ResponseReturnValue:
    lifecycle.finish(me(), interview_id)
    return redirect(url_for(".show", interview_id=interview_id), 303)


def _details(interview: Interview, result: TaskResult) -> Markup:
    """The question as it was put, the answer, and the feedback that was held back."""
    task, answer = result.task, result.answer
    released = context.rules_of(interview, task, now())
    report = answer and feedback.shown(answer, released)
    is_quiz = result.exercise.kind == Kind.QUIZ
    bug = context.bug_of(task)
    return Markup(
        render_template(
            "interviews/task.html",
            result=result,
            question=versions.built_of(task.version).ask(task.variant) if is_quiz else None,
            statement=versions.folder_of(task.version).text(STATEMENT),
            bug=bug,
            changes=bug and answer and changed_lines(bug.source, answer.text),
            feedback=answer and report and feedback.render(answer, report, released),
        )
    )
