from typing import Any

from flask import Blueprint, abort

from app.accounts.access import learner_required, me
from app.database import db
from app.jobs import status
from app.models.jobs import Job

blueprint = Blueprint("jobs", __name__)


@blueprint.get("/jobs/<int:job_id>")
@learner_required
def show(job_id: int) -> dict[str, Any]:
    job = db.session.get(Job, job_id)
    if job is None or job.owner_id != me().id:
        abort(404)
    return status.describe(job)
