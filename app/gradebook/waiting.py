"""What a page that shows work in progress is told when its script asks again."""

from typing import Any

from app.models.jobs import Job, State


def state_of(job: Job | None) -> dict[str, Any]:
    """For work that any of the staff may watch, not only whoever started it."""
    if job is None or job.state != State.OPEN:
        return {"done": True}
    return {"done": False, "step": job.step or "Waiting its turn", "progress": job.progress}
