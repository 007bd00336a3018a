from app.jobs.registry import Work, task
from app.models.jobs import Priority


@task(Priority.LIVE)
def playground_duel(work: Work, scene: object, code: str) -> None:
    pass
