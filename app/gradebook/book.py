"""Learners' scores as the gradebook, the learner's own page and every export show them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.assignments import scores, terms
from app.models.assignments import Assignment
from app.models.base import now
from app.models.courses import Course, Membership


@dataclass(frozen=True)
class Row:
    learner: Membership
    scores: scores.Scores
    due: set[int]
    """The assignments that have fallen due for this learner."""
    total: float | None
    """Of those alone: work still in hand does not pull it down."""
    dropped: list[int]

    def score(self, assignment_id: int) -> float | None:
        """Nothing handed in is worth zero, but only once it is due."""
        scored = self.scores[assignment_id]
        return scored.score if assignment_id in self.due or scored.attempted else None

    def is_excused(self, assignment_id: int) -> bool:
        scored = self.scores[assignment_id]
        return scored.score is None and any(item.excused for item in scored.items.values())


def rows(
    course: Course,
    assignments: Sequence[Assignment],
    learners: Collection[Membership],
    totalled: Collection[int] | None = None,
) -> list[Row]:
    """Takes all the published assignments. `totalled` narrows those that the total may use."""
    loaded = scores.load(course, assignments, learners)
    own, at = terms.terms_for(assignments, learners), now()
    usable = {each.id: each for each in assignments if totalled is None or each.id in totalled}

    def row(learner: Membership) -> Row:
        user_id = learner.user_id
        due = {key for key in usable if own[key, user_id].deadline.due < at}
        total = scores.total(course, [usable[key] for key in sorted(due)], loaded[user_id])
        return Row(learner, loaded[user_id], due, *total)

    return [row(learner) for learner in learners]
