"""A written question's rubric, as its author writes it."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from grader.folder import MANIFEST, STATEMENT, BrokenExercise, Folder
from grader.kinds import Runtime

MAX_CHARACTERS = 5000
"""Of an answer."""
MAX_POINTS = 20
MAX_PHRASINGS = 20

Name = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9_-]{0,63}\Z")]
Claim = Annotated[str, Meta(pattern=r"\w", max_length=300)]
Phrasings = Annotated[tuple[Claim, ...], Meta(max_length=MAX_PHRASINGS)]


class Point(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    text: Claim
    right: Phrasings = ()
    """Other claims, any one of which earns the point."""
    wrong: Phrasings = ()
    """Claims that contradict it."""
    bonus: bool = False
    group: Name | None = None


class Rubric(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The manifest's `[written]` table."""

    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MAX_POINTS)]
    model_answer: Annotated[str, Meta(pattern=r"\w", max_length=MAX_CHARACTERS)]
    follow_up: str = ""
    any: dict[Name, Annotated[int, Meta(ge=1)]] = {}
    """How many points of each group make full marks."""


class Built(Rubric, frozen=True, kw_only=True):
    prompt: str


def build(folder: Folder, runtime: Runtime) -> Built:
    rubric = folder.settings(Rubric)
    if problems := _problems(rubric):
        raise BrokenExercise(f"{MANIFEST}: {' '.join(problems)}")
    prompt = folder.text(STATEMENT).strip()
    if not any(map(str.isalnum, prompt)):
        raise BrokenExercise(f"{STATEMENT} is empty: it should ask the question.")
    return Built(
        prompt=prompt,
        points=rubric.points,
        model_answer=rubric.model_answer.strip(),
        follow_up=rubric.follow_up.strip(),
        any=rubric.any,
    )


def _problems(rubric: Rubric) -> list[str]:
    ids = Counter(point.id for point in rubric.points)
    sizes = Counter(point.group for point in rubric.points if point.group)
    problems = [f"Two points have the id “{id}”." for id, count in ids.items() if count > 1]
    problems += [
        f"Say how many points of the group “{group}” are needed: any = {{ {group} = 1 }}."
        for group in sizes
        if group not in rubric.any
    ]
    problems += [
        f"`any` asks for {needed} of the group “{group}”, which has {sizes[group]}."
        for group, needed in rubric.any.items()
        if needed > sizes[group]
    ]
    problems += [
        f"The point “{point.id}” cannot be both a bonus and in a group."
        for point in rubric.points
        if point.bonus and point.group
    ]
    if all(point.bonus for point in rubric.points):
        problems.append("At least one point must not be a bonus.")
    return problems
