"""Email. Each link is made as its message is sent, so that none is ever stored in a job."""

from flask import current_app

from app import mail
from app.accounts import users
from app.courses import invitations
from app.database import db, writing
from app.jobs.registry import Work, task
from app.models.accounts import User
from app.models.courses import Membership
from app.models.jobs import Lane, Priority


def _text(template: str, **values: object) -> str:
    return current_app.jinja_env.get_template(f"courses/{template}.txt").render(values)


@task(Priority.REGRADE, Lane.TEXT)
def mail_invitation(work: Work, membership_id: int, instructor_id: int) -> None:
    member = db.session.get(Membership, membership_id)
    instructor = db.session.get(User, instructor_id)
    if not (member and member.email and instructor):
        return
    if not db.session.scalar(
        invitations.waiting(member.course, instructor).where(Membership.id == member.id)
    ):
        return
    before, link = member.invited_at, invitations.invitation_link(member)
    days = invitations.INVITATION_LIFETIME.days
    text = _text("invitation", member=member, instructor=instructor, link=link, days=days)
    try:
        mail.send(member.email, f"Your place in {member.course.title}", text)
    except OSError:
        with writing():
            member.invited_at = before  # staff must not be told that it went
        raise


@task(Priority.LIVE, Lane.TEXT)
def mail_reset(work: Work, login: str) -> None:
    """Looking the account up here keeps the request's timing from saying whether it exists."""
    if (user := users.find(login)) and user.email:
        text = _text("reset", user=user, link=invitations.reset_link(user))
        mail.send(user.email, "Choose a new Centroid password", text)
