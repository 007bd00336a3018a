"""Starting and finishing an interview."""

from contextlib import suppress
from datetime import timedelta

import sqlalchemy as sa

from app.accounts.users import adopted
from app.database import db, writing
from app.errors import Refused
from app.interviews import context, plan
from app.models.accounts import User
from app.models.base import now
from app.models.interviews import Format, Interview, InterviewTask
from app.practice import drafts, submissions
from app.review import cards
from app.written import marker


def running(user: User) -> Interview | None:
    unfinished = sa.select(Interview).filter_by(user_id=user.id, finished_at=None)
    return db.session.scalar(unfinished.where(Interview.ends_at > now()))


def start(user: User, minutes: int) -> Interview:
    """Gives the interview in progress instead, if there is one."""
    if minutes not in plan.LENGTHS:
        raise Refused("Choose one of the lengths on offer.")
    tasks = plan.plan(user, minutes)
    if not tasks:
        raise Refused("There are no questions that you can be asked at the moment.", 409)
    with writing(user):
        if interview := running(user):
            return interview
        at = now()
        ends_at = at + timedelta(minutes=minutes)
        interview = Interview(user_id=user.id, started_at=at, ends_at=ends_at, tasks=tasks)
        db.session.add(interview)
        if any(task.format == Format.WRITTEN for task in tasks):
            marker.ask_for()
    return interview


def finish(user: User, interview_id: int) -> None:
    """Submits what is still a draft, and releases the results."""
    with writing(user):
        interview = context.own(user, interview_id)
        if interview.finished_at:
            return
        for task in interview.tasks:
            # An exercise that has since come to count for credit must not stop the others.
            with suppress(Refused):
                _submit_draft(interview, task)
        interview.finished_at = min(now(), interview.ends_at)
        for task in interview.tasks:
            cards.refresh(user.id, task.version.exercise)


def _submit_draft(interview: Interview, task: InterviewTask) -> None:
    user, exercise = interview.user, task.version.exercise
    draft = drafts.find(user, exercise, interview.context)
    last = db.session.scalar(submissions.own(user, exercise.id, interview.context).limit(1))
    if draft and draft.goes_beyond(last):
        key, at = f"{interview.context}:{task.number}", min(now(), interview.ends_at)
        submissions.submit(user, exercise, interview.context, draft.text, key, at=at)


@adopted.connect
def _adopt(user: User, guest: User) -> None:
    db.session.execute(sa.update(Interview).filter_by(user_id=guest.id).values(user_id=user.id))
    cards.adopt(user, guest)
