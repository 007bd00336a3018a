from flask import current_app

from app.jobs.registry import Work, task
from app.models.jobs import Lane, Priority
from grader import written


@task(Priority.INSTANT, Lane.TEXT)
def prepare_marker(work: Work) -> bool:
    """Goes ahead of the answers that need the model. Says whether there now is one."""
    try:
        written.prepare(work.runtime.models, work.progress)
    except written.ModelUnavailable as error:
        current_app.logger.warning("Learners will mark their own written answers: %s", error)
        return False
    return True
