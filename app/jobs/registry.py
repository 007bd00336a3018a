"""How a feature declares work for the grading process, in its `tasks` module."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from app.models.jobs import Job, Lane, Priority
from grader.kinds import Progress, Runtime


@dataclass(frozen=True)
class Work:
    """What a task is handed. It may be handed the same job twice, and must then do no harm."""

    job: Job
    runtime: Runtime
    progress: Progress


class NotNow(Exception):
    """Raised by a task to hand its job back for a moment, at no cost in tries."""


Presenter = Callable[[Job], dict[str, Any]]
"""Runs in a request of the job's owner, and says what the browser is told of the finished job."""


@dataclass(frozen=True)
class Task:
    name: str
    run: Callable[..., object]
    """Takes a `Work` and the job's arguments. What it returns is stored as JSON."""
    priority: Priority
    lane: Lane
    present: Presenter | None


TASKS: dict[str, Task] = {}
CHORES: dict[Callable[[], object], timedelta] = {}


def task(
    priority: Priority, lane: Lane = Lane.CODE, present: Presenter | None = None
) -> Callable[[Callable[..., object]], Task]:
    """Open jobs outlive an upgrade and name their task, so keep its function's name."""

    def register(function: Callable[..., object]) -> Task:
        TASKS[function.__name__] = Task(function.__name__, function, priority, lane, present)
        return TASKS[function.__name__]

    return register


def chore[Chore: Callable[[], object]](every: timedelta) -> Callable[[Chore], Chore]:
    """Quick, repeated upkeep. Every grading process does it, perhaps at the same moment."""

    def register(function: Chore) -> Chore:
        CHORES[function] = every
        return function

    return register
