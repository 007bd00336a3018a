"""Staff's word on one learner's item: a score, an excuse or a comment."""

import re
import unicodedata

import sqlalchemy as sa

from app.assignments.scoring import Ruling
from app.courses.fields import paragraphs
from app.database import db, writing
from app.errors import Refused
from app.gradebook import trail
from app.models.accounts import User
from app.models.assignments import Item, Override
from app.models.courses import Membership
from app.models.grades import Action, Change

MAX_COMMENT = 5000


def read_score(text: str) -> float | None:
    """From 0 to 1, of a percentage such as `87,5 %`. A blank is none."""
    if not (text := unicodedata.normalize("NFKC", text).strip()):
        return None
    written = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{0,9})?)\s*%?", text)
    if not written or (percentage := float(written[1].replace(",", "."))) > 100:
        raise Refused("Give the score as a percentage from 0 to 100, or leave it blank.")
    return percentage / 100


def read_comment(text: str) -> str:
    if len(text := paragraphs(text)) > MAX_COMMENT:
        raise Refused(f"A comment can have at most {MAX_COMMENT:,} characters.")
    return text


def find(item: Item, learner: Membership) -> Override | None:
    return db.session.get(Override, (item.id, learner.user_id), populate_existing=True)


def revision(item: Item, learner: Membership) -> int:
    """Rises with each change of the override."""
    changes = sa.select(sa.func.count()).where(
        Change.learner_id == learner.user_id,
        Change.item_id == item.id,
        Change.action.in_([Action.OVERRIDE, Action.COMMENT]),
    )
    return db.session.scalar(changes) or 0


def save(
    item: Item, learner: Membership, author: User, ruling: Ruling, comment: str, seen: int
) -> None:
    """`seen` is the revision that the author was shown."""
    with writing(learner):
        if revision(item, learner) != seen:
            raise Refused("Somebody has just changed this: see the trail below, then save.", 409)
        override = find(item, learner) or Override(
            item_id=item.id, user_id=learner.user_id, excused=False, comment=""
        )
        if (before := Ruling(override.score, override.excused)) != ruling:
            said = f"Override changed from {_in_words(before)} to {_in_words(ruling)}."
            trail.note(item, learner.user_id, author.id, Action.OVERRIDE, said)
        if override.comment != comment:
            said = f"Comment: {comment}" if comment else "Comment removed."
            trail.note(item, learner.user_id, author.id, Action.COMMENT, said)
        override.score, override.excused, override.comment = ruling.score, ruling.excused, comment
        db.session.add(override)


def _in_words(ruling: Ruling) -> str:
    if ruling.excused:
        return "excused"
    return "none" if ruling.score is None else f"{ruling.score * 100:g}%"
