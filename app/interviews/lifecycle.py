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
from app.models.interviews import Format, Interview
from app.practice import collecting, drafts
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
        ended_at = min(now(), interview.ends_at)
        exercises = [task.version.exercise for task in interview.tasks]
        for exercise in exercises:
            if draft := drafts.find(user, exercise, interview.context):
                # An exercise that has since come to count for credit must not stop the others.
                with suppress(Refused):
                    collecting.submit_draft(user, exercise, draft, ended_at)
        interview.finished_at = ended_at
        for exercise in exercises:
            cards.refresh(user.id, exercise)


@adopted.connect
def _adopt(user: User, guest: User) -> None:
    db.session.execute(sa.update(Interview).filter_by(user_id=guest.id).values(user_id=user.id))
    cards.adopt(user, guest)
