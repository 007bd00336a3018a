from typing import Annotated, Any

import msgspec
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import current, paging
from app.accounts.access import learner_required, me
from app.catalogue import listing, versions
from app.database import db
from app.diffs import changed_lines
from app.errors import wants_json
from app.jobs import status
from app.models.base import now
from app.models.exercises import Exercise
from app.models.submissions import PRACTICE, Submission
from app.practice import drafts, feedback, submissions
from app.practice.rules import Feedback, Rules, rules_for
from grader.folder import STATEMENT

blueprint = Blueprint("practice", __name__)
blueprint.add_app_template_global(listing.next_after)


class Saved(msgspec.Struct):
    text: str
    revision: Annotated[int, msgspec.Meta(ge=0, le=10**9)]
    follows: str | None = None


class Submitted(msgspec.Struct):
    text: str
    key: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{1,64}$")]
    variant: int | None = None


def asked_context() -> str:
    return request.args.get("context", PRACTICE)


def opened(slug: str) -> tuple[Exercise, Rules]:
    """The exercise and its rules, in the context that the request names."""
    exercise = listing.named(slug)
    return exercise, rules_for(me(), exercise, asked_context())


@blueprint.get("/exercises/<slug>")
@learner_required
def exercise(slug: str) -> str:
    exercise, rules = opened(slug)
    own = submissions.own(me(), exercise.id, rules.context)
    last = db.session.scalar(own.limit(1))
    report = last and feedback.shown(last, rules)
    restore = request.args.get("restore", 0, current.row_id)
    return render_template(
        f"kinds/{exercise.kind}.html",
        exercise=exercise,
        rules=rules,
        statement=versions.folder_of(rules.version).text(STATEMENT),
        built=versions.built_of(rules.version),
        variant=submissions.variant_for(me(), rules),
        draft=drafts.find(me(), exercise, rules.context),
        shelved=drafts.shelved(me(), exercise, rules.context),
        lesson=None if rules.context else listing.lesson_of(me(), exercise),
        restored=db.session.scalar(own.filter_by(id=restore)) if restore else None,
        last=last,
        last_feedback=last and report and feedback.render(last, report, rules),
        waiting=last and not report and submissions.job_of(last),
        seconds_left=rules.ends_at and (rules.ends_at - now()).total_seconds(),
    )


@blueprint.put("/exercises/<slug>/draft")
@learner_required
def save_draft(slug: str) -> dict[str, Any]:
    sent, exercise = current.body(Saved), listing.named(slug)
    draft = drafts.save(me(), exercise, asked_context(), sent.text, sent.revision, sent.follows)
    return {"revision": draft.revision, "conflict": None if draft.text == sent.text else draft.text}


@blueprint.post("/exercises/<slug>/shelved")
@learner_required
def unshelve(slug: str) -> ResponseReturnValue:
    exercise, rules = opened(slug)
    action = drafts.discard if "discard" in request.form else drafts.swap
    action(me(), exercise, rules.context, request.form["draft"])
    return redirect(url_for(".exercise", slug=slug, context=rules.context or None), 303)


@blueprint.post("/exercises/<slug>/submissions")
@learner_required
@submissions.rate_limited
def submit(slug: str) -> dict[str, Any]:
    sent = current.body(Submitted)
    submission = submissions.submit(
        me(), listing.named(slug), asked_context(), sent.text, sent.key, variant=sent.variant
    )
    job = submissions.job_of(submission)
    db.session.expire(submission)  # another process is about to grade it
    return status.describe(job) if job else {"done": True, **feedback.reply(submission)}


@blueprint.get("/exercises/<slug>/history")
@learner_required
def history(slug: str) -> str | dict[str, str]:
    exercise, rules = opened(slug)
    own = submissions.own(me(), exercise.id, rules.context)
    html = render_template(
        "practice/history_list.html" if wants_json() else "practice/history.html",
        exercise=exercise,
        rules=rules,
        submissions=paging.of_models(own),
        shows_scores=rules.feedback != Feedback.HELD,
        shows_verdicts=rules.feedback == Feedback.FULL,
    )
    return {"html": html} if wants_json() else html


@blueprint.get("/submissions/<int:submission_id>")
@learner_required
def submission(submission_id: int) -> str:
    submission = submissions.numbered(me(), submission_id)
    rules = rules_for(me(), submission.exercise, submission.context)
    own = submissions.own(me(), submission.exercise_id, submission.context)
    previous = db.session.scalar(own.where(Submission.id < submission.id).limit(1))
    report = feedback.shown(submission, rules)
    return render_template(
        "practice/submission.html",
        submission=submission,
        exercise=submission.exercise,
        rules=rules,
        feedback=report and feedback.render(submission, report, rules),
        previous=previous,
        changes=previous and changed_lines(previous.text, submission.text),
    )
