from typing import Any

import msgspec
from flask import render_template

from app.catalogue import versions
from app.database import db
from app.jobs.registry import Work, task
from app.models.exercises import Version
from app.models.jobs import Job, Priority
from grader import code
from grader.report import Report


def _present(job: Job) -> dict[str, Any]:
    report = msgspec.json.decode(job.result or b"", type=Report)
    html = render_template("coding/run.html", report=report, own_input=job.arguments["own_input"])
    return {"html": html, "line": report.line}


@task(Priority.LIVE, present=_present)
def run_code(
    work: Work, version_id: int, text: str, own_input: list[str] | None, diagnose: bool
) -> Report:
    built = versions.built_of(db.session.get_one(Version, version_id))
    if own_input is None:
        report = code.run(built, text, work.runtime)
    else:
        report = code.try_input(built, text, own_input, work.runtime)
    return report if diagnose else msgspec.structs.replace(report, mistake=None, diagnosis="")
