"""Learners' scores as the gradebook, the learner's own page and every export show them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.assignments import scores, scoring, terms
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

    @property
    def awaits_marks(self) -> bool:
        """Whether the total has answers in it that count as nothing for now."""
        return any(self.scores[key].pending for key in self.due)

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
    usable = [terms.policy_of(a) for a in assignments if totalled is None or a.id in totalled]

    def row(learner: Membership) -> Row:
        user_id = learner.user_id
        due = [each for each in usable if own[each.id, user_id].deadline.due < at]
        total = scoring.total(due, loaded[user_id], course.drop_lowest)
        return Row(learner, loaded[user_id], {each.id for each in due}, *total)

    return [row(learner) for learner in learners]
