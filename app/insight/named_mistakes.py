"""Mistakes that a course's instructors have named. They lie beside the exercise, not in it.

So they work for bundled exercises too, need no new version, and reach earlier submissions.
"""

import msgspec
import sqlalchemy as sa

from app.database import db, writing
from app.errors import Refused
from app.models.assignments import Item
from app.models.courses import Membership
from app.models.grades import NamedMistake
from app.models.submissions import Submission
from grader.report import Report

MAX_NAME = 80
MAX_EXPLANATION = 1000


def explained(submission: Submission, report: Report) -> Report:
    """The report, with the diagnosis of one of the learner's courses if the grader had none."""
    if report.mistake or not report.behaviour:
        return report
    named = db.session.scalar(
        sa.select(NamedMistake)
        .filter_by(exercise_id=submission.exercise_id, behaviour=report.behaviour)
        .join(Membership, Membership.course_id == NamedMistake.course_id)
        .where(Membership.user_id == submission.user_id)
        .order_by(NamedMistake.id.desc())
        .limit(1)
    )
    if named is None:
        return report
    return msgspec.structs.replace(report, mistake=f"named-{named.id}", diagnosis=named.explanation)


def by_behaviour(item: Item) -> dict[str, NamedMistake]:
    own = sa.select(NamedMistake).filter_by(
        course_id=item.assignment.course_id, exercise_id=item.exercise_id
    )
    return {named.behaviour: named for named in db.session.scalars(own)}


def save(item: Item, behaviour: str, name: str, explanation: str) -> None:
    name, explanation = " ".join(name.split()), " ".join(explanation.split())
    if not (0 < len(name) <= MAX_NAME and 0 < len(explanation) <= MAX_EXPLANATION):
        raise Refused(
            f"Give a name of up to {MAX_NAME} characters, "
            f"and an explanation of up to {MAX_EXPLANATION:,}."
        )
    with writing(course := item.assignment.course):
        named = by_behaviour(item).get(behaviour) or NamedMistake(
            course_id=course.id, exercise_id=item.exercise_id, behaviour=behaviour
        )
        named.name, named.explanation = name, explanation
        db.session.add(named)


def forget(item: Item, behaviour: str) -> None:
    with writing():
        if named := by_behaviour(item).get(behaviour):
            db.session.delete(named)
