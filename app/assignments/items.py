"""Choosing and arranging an assignment's exercises."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from app.assignments import terms, work
from app.database import db, writing
from app.errors import Refused
from app.models.assignments import Assignment, Item
from app.models.exercises import Exercise
from app.models.submissions import Submission
from grader.folder import Kind

MAX_ITEMS = 200


@dataclass(frozen=True)
class Arrangement:
    position: int
    weight: float
    pool: str


def assignable(assignment: Assignment) -> list[Exercise]:
    """The course's own exercises and then the bundled ones, less those it already has."""
    is_bundled = Exercise.course_id.is_(None) & Exercise.listed
    found = (
        sa.select(Exercise)
        .where(is_bundled | (Exercise.course_id == assignment.course_id))
        .where(Exercise.kind != Kind.LESSON, Exercise.version_id.is_not(None))
        .where(Exercise.id.not_in([item.exercise_id for item in assignment.items]))
        .order_by(Exercise.course_id.is_(None), Exercise.kind, Exercise.order, Exercise.id)
    )
    return list(db.session.scalars(found))


def add(assignment: Assignment, exercise_ids: Collection[int]) -> None:
    """Each at its current version, which later edits and upgrades leave alone."""
    with writing(assignment):
        chosen = [each for each in assignable(assignment) if each.id in exercise_ids]
        if len(assignment.items) + len(chosen) > MAX_ITEMS:
            raise Refused(f"An assignment can have at most {MAX_ITEMS} exercises.")
        first = max((item.position for item in assignment.items), default=-1) + 1
        assignment.items.extend(
            Item(exercise_id=each.id, version_id=each.version_id, position=position)
            for position, each in enumerate(chosen, first)
        )


def arrange(
    assignment: Assignment, wanted: Mapping[int, Arrangement], draws: Mapping[str, int]
) -> None:
    """By item id. A pool without a draw gives one question."""
    with writing(assignment):
        before = _pools(assignment)
        for item in assignment.items:
            if new := wanted.get(item.id):
                item.position, item.weight, item.pool = new.position, new.weight, new.pool
        weights = defaultdict(list)
        for item in (item for item in assignment.items if item.pool):
            weights[item.pool].append(item.weight)
        for name, each in weights.items():
            if len(set(each)) > 1:
                raise Refused(f"Give all of pool “{name}” one weight, so that every draw is fair.")
        assignment.draws = {name: min(draws.get(name, 1), len(w)) for name, w in weights.items()}
        if _pools(assignment) != before:
            work.refuse_if_begun(assignment, "its pools cannot change")


def _pools(assignment: Assignment) -> set[tuple[frozenset[int], int]]:
    return {(frozenset(pool.items), pool.draw) for pool in terms.policy_of(assignment).pools}


def remove(item: Item) -> None:
    """With staff's trials of it, which would keep the exercise from ever being deleted."""
    assignment = item.assignment
    with writing(assignment):
        if item.pool:  # whose exercises all have one weight
            work.refuse_if_begun(assignment, "this stays in its pool. Regrade it, or excuse it")
        if assignment.is_exam:
            work.refuse_if_begun(assignment, "this stays. A weight of 0 keeps it from counting")
        if item.id in work.answered(assignment):
            raise Refused("Learners have answered this. A weight of 0 keeps it from counting.", 409)
        filed = {"context": assignment.context, "exercise_id": item.exercise_id}
        db.session.execute(sa.delete(Submission).filter_by(**filed))
        assignment.items.remove(item)


def use_latest(item: Item) -> None:
    with writing(item.assignment):
        if item.id in work.answered(item.assignment):
            raise Refused("Learners have answered this version. Regrade it instead.", 409)
        item.version_id = item.exercise.version_id or item.version_id
