from typing import Any

import sqlalchemy as sa
from flask import Blueprint, abort

from app.accounts.access import learner_required, me
from app.database import db
from app.jobs import status
from app.models.jobs import Job

blueprint = Blueprint("jobs", __name__)

_OWN = sa.select(Job).filter_by(id=sa.bindparam("id"), owner_id=sa.bindparam("owner"))


@blueprint.get("/jobs/<int:job_id>")
@learner_required
def show(job_id: int) -> dict[str, Any]:
    job = db.session.scalar(_OWN, {"id": job_id, "owner": me().id}) or abort(404)
    return status.describe(job)
