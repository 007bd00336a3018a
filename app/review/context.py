"""A review day: practice on a blank page, with a banner that leads through what is due."""

import dataclasses
from datetime import datetime

import sqlalchemy as sa
from flask import render_template

from app.database import db
from app.models.accounts import User
from app.models.exercises import Exercise
from app.models.review import REVIEW
from app.models.submissions import PRACTICE, Submission
from app.practice import rules
from app.practice.rules import Rules
from app.review import mastery
from app.review.days import Today


@rules.context(REVIEW)
def _rules(user: User, exercise: Exercise, day: int, at: datetime) -> Rules:
    # The widest gap between two places' dates, for a review that runs past midnight.
    is_current = abs(day - at.toordinal()) <= 2
    return dataclasses.replace(
        rules.rules_for(user, exercise, PRACTICE, at),
        context=f"{REVIEW}-{day}",
        closed="" if is_current else "This review is from another day. Open Review for today's.",
        section="Interview",
        banner=lambda: _banner(user, exercise),
    )


def done(user: User, today: Today) -> set[int]:
    """The ids of the exercises answered in today's review."""
    answered = sa.select(Submission.exercise_id).filter_by(
        user_id=user.id, context=today.context, spends_attempt=True
    )
    return set(db.session.scalars(answered))


def _banner(user: User, exercise: Exercise) -> str:
    today = Today.in_browser()
    earlier = done(user, today) - {exercise.id}
    due = {item.exercise.id for item in mastery.standing(user).due(today)}
    return render_template(
        "review/banner.html",
        exercise=exercise,
        done=len(earlier),
        left=len(due - earlier - {exercise.id}),
    )
