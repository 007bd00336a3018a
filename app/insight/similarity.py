"""An item's similarity report. It is evidence for a person to weigh, and never a verdict."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from markupsafe import Markup
from sqlalchemy.orm import aliased, joinedload

from app import markup
from app.assignments import scores, terms
from app.assignments.deadlines import days_late
from app.catalogue import versions
from app.courses import people
from app.database import db, writing
from app.gradebook import work
from app.insight import winnowing
from app.models.assignments import Item, Keep
from app.models.base import now
from app.models.courses import Membership, Role
from app.models.exercises import Version
from app.models.grades import Comparison, Pair
from app.models.submissions import Submission
from grader.kinds import Progress

MAX_PAIRS = 5000
MAX_TEXTBOOK = 50_000


@dataclass(frozen=True)
class Line:
    html: Markup
    shared: bool


def make_report(comparison: Comparison, item: Item, progress: Progress) -> None:
    sources, ignored = _answers(item), _ignored(item, comparison)
    prints = {}
    for done, (key, source) in enumerate(sources.items()):
        progress("Reading the answers", done / len(sources))
        prints[key] = winnowing.fingerprints(source, ignored)
    findings = winnowing.compare(prints)
    with writing(comparison):
        still_here = set(db.session.scalars(sa.select(Submission.id).where(work.filed_under(item))))
        db.session.execute(sa.delete(Pair).filter_by(item_id=item.id))
        db.session.add_all(
            Pair(
                item_id=item.id,
                rank=rank,
                first_id=match.first,
                second_id=match.second,
                first_share=match.first_share,
                second_share=match.second_share,
                alike=match.alike,
            )
            for rank, match in enumerate(findings.matches[:MAX_PAIRS])
            if {match.first, match.second} <= still_here
        )
        comparison.answers, comparison.too_short = len(sources), findings.too_short
        comparison.found, comparison.finished_at = len(findings.matches), now()


def pairs(item: Item) -> sa.Select[Pair, Membership, Membership]:
    """The closest first, each with its two learners."""
    first, second = aliased(Membership), aliased(Membership)
    found = sa.select(Pair, first, second).select_from(Pair).where(Pair.item_id == item.id)
    for learner, key in ((first, Pair.first_id), (second, Pair.second_id)):
        submission = aliased(Submission)
        found = found.join(submission, submission.id == key)
        found = found.join(learner, learner.user_id == submission.user_id)
        found = found.where(learner.course_id == item.assignment.course_id)
        found = found.options(joinedload(learner.user))
    return found.order_by(Pair.rank)


def side_by_side(item: Item, first: str, second: str) -> tuple[list[Line], list[Line]]:
    ignored = _ignored(item, db.session.get_one(Comparison, item.id))

    def lines(source: str, other: str) -> list[Line]:
        shared = winnowing.shared_lines(source, other, ignored)
        coloured = markup.highlight(source).removesuffix("\n").split("\n")
        return [Line(Markup(html), number in shared) for number, html in enumerate(coloured)]

    return lines(first, second), lines(second, first)


def _answers(item: Item) -> dict[int, str]:
    """Each learner's last or best submission, as the assignment counts them, oldest first."""
    graded = (
        work.of_item(item)
        .with_only_columns(
            Submission.id, Submission.user_id, Submission.score, Submission.created_at
        )
        .where(Submission.spends_attempt, Submission.verdict.is_not(None))
    )
    rows = db.session.execute(graded.order_by(Submission.id)).all()
    chosen = {user_id: key for key, user_id, *_ in rows}
    if item.assignment.keep == Keep.BEST:
        counts = _counting(item)
        chosen |= {user: key for key, user, score, at in rows if counts(user, score or 0.0, at)}
    texts = sa.select(Submission.id, Submission.text).where(Submission.id.in_(chosen.values()))
    return dict(db.session.execute(texts.order_by(Submission.id)).all())


def _counting(item: Item) -> Callable[[int, float, datetime], bool]:
    """Whether a learner's attempt, by its score and arrival, is one that the gradebook counts."""
    assignment, course = item.assignment, item.assignment.course
    learners = db.session.scalars(people.members(course, Role.LEARNER)).all()
    loaded = scores.load(course, terms.assignments_of(course), learners)
    own = terms.terms_for([assignment], learners)

    def counts(user_id: int, score: float, arrival: datetime) -> bool:
        scored = loaded.get(user_id, {}).get(assignment.id)
        if not scored or not (best := scored.items.get(item.id)):
            return False
        late = days_late(arrival, own[assignment.id, user_id].deadline.due, course.zone)
        return (score, late) == (best.raw, best.days_late)

    return counts


def _ignored(item: Item, comparison: Comparison) -> set[int]:
    """The textbook's code, and what learners were handed in any version up to the item's."""
    handed_out = sa.select(Version).filter_by(exercise_id=item.exercise_id)
    handed_out = handed_out.where(Version.number <= item.version.number)
    latest = db.session.scalars(handed_out.order_by(Version.number.desc()).limit(10))
    builts = [versions.built_of(version) for version in latest]
    sources = {source for built in builts for source in (built.starter, built.given)}
    return winnowing.hashes_of([comparison.textbook, *sources])
