import hmac
import shutil

import msgspec
import sqlalchemy as sa
from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from app import current, paging
from app.accounts import links
from app.accounts.access import admin_required, guard, learner_required, me
from app.database import db, is_sqlite
from app.downloads import download
from app.errors import Refused
from app.jobs import broker, set_aside, workers
from app.models.accounts import User
from app.models.exercises import Exercise
from app.models.jobs import Job, Lane
from app.models.submissions import Submission
from app.operations import export, metrics, people, readings
from app.security import limiter

blueprint = Blueprint("operations", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@blueprint.get("/readyz")
def readiness() -> dict[str, object]:
    """Fails with the database. With no worker, answers are still taken and kept."""
    return {"status": "ok", "grading": db.session.scalar(workers.alive().limit(1)) is not None}


def _require_scraper() -> None:
    settings = current.settings()
    if not settings.metrics_token and not settings.is_public:
        return
    sent = request.headers.get("Authorization", "").encode("latin-1")  # as WSGI decoded it
    right = f"Bearer {settings.metrics_token}".encode()
    has_token = settings.metrics_token and hmac.compare_digest(sent, right)
    if not has_token and not (current_user.is_authenticated and me().is_admin):
        raise Refused("Metrics need the bearer token that is set in CENTROID_METRICS_TOKEN.", 403)


@blueprint.get("/metrics")
@guard(_require_scraper)
def scrape() -> Response:
    return Response(metrics.text(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@blueprint.get("/account/export")
@learner_required
@limiter.limit("10 per 10 minutes")
def export_account() -> Response:
    data = msgspec.json.format(msgspec.json.encode(export.of(me())))
    return download("centroid-my-data.json", data)


@blueprint.get("/admin")
@admin_required
def status() -> str:
    settings = current.settings()
    failed = (
        set_aside.listed()
        .add_columns(User, Exercise.title)
        .outerjoin(User, User.id == Job.owner_id)
        .outerjoin(Submission, Submission.id == Job.submission_id)
        .outerjoin(Exercise, Exercise.id == Submission.exercise_id)
    )
    return render_template(
        "operations/status.html",
        engine="SQLite" if is_sqlite() else "PostgreSQL",
        broker_answers=settings.broker_url and broker.is_reachable(settings.broker_url),
        free_bytes=shutil.disk_usage(settings.data).free,
        lanes=[readings.of_lane(lane) for lane in Lane],
        verdicts=readings.verdicts(),
        workers=db.session.scalars(workers.alive()).all(),
        failed=db.session.execute(failed.limit(paging.SIZE)).all(),
    )


@blueprint.post("/admin/retry")
@admin_required
def retry() -> ResponseReturnValue:
    job_id = request.form.get("job", 0, current.row_id)
    count = set_aside.retry(Job.id == job_id if "job" in request.form else sa.true())
    flash(f"{count} {'job is' if count == 1 else 'jobs are'} back in the queue.")
    return redirect(url_for(".status"))


@blueprint.get("/admin/users")
@admin_required
def accounts() -> str:
    page = paging.of_models(people.matching(request.args.get("search", "")[:200]))
    return render_template(
        "operations/accounts.html", users=page.rows, count=page.total, paging=page
    )


@blueprint.get("/admin/users/<int:user_id>")
@admin_required
def account(user_id: int) -> str:
    return _account_page(_account(user_id))


@blueprint.post("/admin/users/<int:user_id>/rights")
@admin_required
def set_rights(user_id: int) -> ResponseReturnValue:
    user, form = _account(user_id), request.form
    people.set_rights(me(), user, may_teach="may_teach" in form, is_admin="is_admin" in form)
    flash(f"The rights of {user.name} are saved.")
    return redirect(url_for(".account", user_id=user.id))


@blueprint.post("/admin/users/<int:user_id>/password-link")
@admin_required
def password_link(user_id: int) -> str:
    user = _account(user_id)
    return _account_page(user, links.password_link(user, people.LINK_LIFETIME))


@blueprint.post("/admin/users/<int:user_id>/delete")
@admin_required
def delete(user_id: int) -> ResponseReturnValue:
    user = _account(user_id)
    name = user.name
    people.delete(me(), user)
    flash(f"The account of {name} is deleted, with all its work.")
    return redirect(url_for(".accounts"))


def _account(user_id: int) -> User:
    return db.session.scalar(people.matching("").where(User.id == user_id)) or abort(404)


def _account_page(user: User, link: str = "") -> str:
    submitted = db.session.scalar(sa.select(sa.func.count()).where(Submission.user_id == user.id))
    return render_template(
        "operations/account.html",
        user=user,
        submitted=submitted,
        link=link,
        link_days=people.LINK_LIFETIME.days,
    )
