"""What a learner may do and see, for one exercise in one context.

Practice is the plain context. Other features, such as assignments and mock interviews, register
their own, and so share the same pages, drafts and submissions.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from flask import abort
from markupsafe import Markup

from app.catalogue import listing
from app.database import db
from app.errors import Refused
from app.models.accounts import User
from app.models.base import now
from app.models.exercises import Exercise, Version
from app.models.submissions import PRACTICE


class Feedback(Enum):
    FULL = auto()
    TOTAL = auto()
    """The visible cases and the score, but not which hidden cases passed."""
    HELD = auto()
    """Only that the answer arrived, or why it could not be read."""


@dataclass(frozen=True)
class Rules:
    version: Version
    context: str = PRACTICE
    closed: str = ""
    """Why answers are not taken at the moment."""
    feedback: Feedback = Feedback.FULL
    hints: bool = True
    solution: bool = True
    """Whether the reference solution, model answer or explanation may be shown."""
    counterexample: bool = True
    own_input: bool = True
    for_credit: bool = False
    attempts_left: int | None = None
    ends_at: datetime | None = None
    """Shown as a countdown, after which the page reloads."""
    starter: str | None = None
    """In place of the exercise's own."""
    variant: int | None = None
    """In place of a new one for each attempt."""
    section: str = "Exercises"
    """The part of the site to which the page belongs."""
    banner: Callable[[], str] = Markup
    """Renders the HTML that goes above the exercise."""
    withheld: Mapping[int, str] = field(default_factory=dict)
    """In practice, the other exercises to which the page must not lead, each with the reason."""


Context = Callable[[User, Exercise, int, datetime], Rules]
"""Given the number in the context's name and the time. Aborts if the user has no business there."""

Withholder = Callable[[User], Mapping[int, str]]
"""The ids of exercises that the user may not practise for now, each with the reason."""

_contexts: dict[str, Context] = {}
_withholders: list[Withholder] = []


def context(prefix: str) -> Callable[[Context], Context]:
    """Registers the rules of the contexts named `<prefix>-<number>`."""
    return lambda function: _contexts.setdefault(prefix, function)


def withholder(function: Withholder) -> Withholder:
    _withholders.append(function)
    return function


def withheld(user: User) -> dict[int, str]:
    return {key: why for function in _withholders for key, why in function(user).items()}


def rules_for(user: User, exercise: Exercise, context: str, at: datetime | None = None) -> Rules:
    if context == PRACTICE:
        return _practice(user, exercise)
    named = re.fullmatch(r"([a-z]+)-([1-9][0-9]{0,8})", context)
    if not named or named[1] not in _contexts:
        abort(404)
    return _contexts[named[1]](user, exercise, int(named[2]), at or now())


def _practice(user: User, exercise: Exercise) -> Rules:
    if not listing.is_open(user, exercise):
        abort(404)
    reasons = withheld(user)
    if reason := reasons.get(exercise.id):
        raise Refused(reason, 403)
    return Rules(db.session.get_one(Version, exercise.version_id), withheld=reasons)
