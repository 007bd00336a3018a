from typing import Any

import msgspec
import sqlalchemy as sa
from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import joinedload, undefer

from app import current, markup
from app.accounts.access import me
from app.authoring import editing, folders, manuscripts, publishing, tasks, trials
from app.catalogue import versions
from app.courses.access import Visit, as_instructor
from app.database import db, writing
from app.downloads import download
from app.errors import Refused
from app.jobs import status
from app.models.accounts import User
from app.models.authoring import Manuscript
from app.models.courses import Membership, Role
from app.models.exercises import Exercise, Version
from app.models.jobs import Job, State
from app.security import MAX_REQUEST_BYTES, limiter
from grader.folder import BrokenExercise, Folder, Kind

blueprint = Blueprint("authoring", __name__, url_prefix="/courses/<int:course_id>/exercises")
blueprint.add_app_template_global(versions.built_of)

builds_limited = limiter.shared_limit("30 per minute", "builds")


@blueprint.errorhandler(BrokenExercise)
def _refuse(error: BrokenExercise) -> Any:
    return current_app.handle_http_exception(Refused(str(error)))


class Markdown(msgspec.Struct):
    text: str


def _open(course_id: int, slug: str) -> tuple[Visit, Manuscript]:
    visit = as_instructor(course_id)
    found = db.session.scalar(manuscripts.of_course(visit.course).where(Exercise.slug == slug))
    return visit, found or abort(404)


def _to(endpoint: str, manuscript: Manuscript) -> ResponseReturnValue:
    exercise = manuscript.exercise
    return redirect(url_for(endpoint, course_id=exercise.course_id, slug=exercise.slug))


def _sources(user: User) -> sa.Select[Exercise]:
    """What the user may copy: the bundled course, and the exercises of courses they teach."""
    taught = sa.select(Membership.course_id).filter_by(user_id=user.id, role=Role.INSTRUCTOR)
    may_copy = (
        Exercise.course_id.is_(None) | Exercise.course_id.in_(taught) | sa.literal(user.is_admin)
    )
    return sa.select(Exercise).where(Exercise.version_id.is_not(None), may_copy)


@blueprint.get("")
def index(course_id: int) -> str:
    visit = as_instructor(course_id)
    rows = db.session.execute(
        manuscripts.of_course(visit.course)
        .add_columns(Version.number, Job.state)
        .outerjoin_from(Exercise, Version, Version.id == Exercise.version_id)
        .outerjoin_from(Manuscript, Job, Job.id == Manuscript.job_id)
    )
    return render_template("authoring/index.html", visit=visit, rows=rows.all())


@blueprint.route("/new", methods=["GET", "POST"])
def new(course_id: int) -> ResponseReturnValue:
    visit = as_instructor(course_id)
    if request.method == "GET":
        sources = db.session.scalars(_sources(me()).order_by(Exercise.order, Exercise.title))
        return render_template("authoring/new.html", visit=visit, sources=sources.all())
    title = request.form["title"].strip()
    if slug := request.form.get("copy"):
        source = db.session.scalar(_sources(me()).filter_by(slug=slug)) or abort(404)
        copy = manuscripts.copyable(db.session.get_one(Version, source.version_id))
        folder = folders.retitled(Folder(folders.slug_of(title), copy.files), title)
        return _to(".edit", manuscripts.create(visit.course, folder, me(), origin=source.family))
    kind = request.form.get("kind", type=Kind) or abort(400)
    folder = folders.scaffold(kind, folders.slug_of(title), title)
    return _to(".edit", manuscripts.create(visit.course, folder, me()))


@blueprint.post("/import")
@builds_limited
def import_zip(course_id: int) -> ResponseReturnValue:
    course, file = as_instructor(course_id).course, request.files["file"]
    try:
        found = folders.unzipped(file.filename or "", file.read())
        with writing():
            for folder in found:
                kept = publishing.receive(course, folder, me(), replace="replace" in request.form)
                manuscripts.save(kept, folder, me(), kept.revision)
                tasks.start_publishing(kept, folder, me())
        flash(f"Imported {len(found)}. Each is published as soon as it passes its checks.")
    except (BrokenExercise, Refused) as error:
        flash(f"Nothing was imported. {getattr(error, 'description', error)}", "error")
    return redirect(url_for(".index", course_id=course_id))


@blueprint.get("/export")
def export_zip(course_id: int) -> ResponseReturnValue:
    chosen = manuscripts.of_course(as_instructor(course_id).course)
    chosen = chosen.options(undefer(Manuscript.files))
    if slug := request.args.get("slug"):
        chosen = chosen.where(Exercise.slug == slug)
    found = [manuscripts.folder_of(each) for each in db.session.scalars(chosen)] or abort(404)
    name = f"{found[0].slug if slug else 'exercises'}.zip"
    return download(name, folders.zipped(found))


@blueprint.post("/preview")
def preview(course_id: int) -> dict[str, str]:
    as_instructor(course_id)
    return {"html": markup.markdown.__wrapped__(current.body(Markdown).text)}


@blueprint.get("/<slug>/edit")
def edit(course_id: int, slug: str) -> str:
    visit, manuscript = _open(course_id, slug)
    job = db.session.get(Job, manuscript.job_id or 0)
    lessons = _sources(me()).filter_by(kind=Kind.LESSON).order_by(Exercise.order)
    return render_template(
        "authoring/edit.html",
        visit=visit,
        manuscript=manuscript,
        state=editing.state_of(manuscripts.folder_of(manuscript)),
        topics=[(each.slug, each.title) for each in db.session.scalars(lessons)],
        # An attempt that is still under way, or that left the draft unpublished.
        job=job
        and job.owner_id == me().id
        and (job.state == State.OPEN or manuscript.edited)
        and job,
    )


@blueprint.put("/<slug>/draft")
def save(course_id: int, slug: str) -> dict[str, Any]:
    _, manuscript = _open(course_id, slug)
    changes = current.body(editing.Changes, MAX_REQUEST_BYTES)
    with writing(manuscript):
        folder = editing.apply(manuscripts.folder_of(manuscript), changes)
        manuscripts.save(manuscript, folder, me(), changes.revision)
        manuscript.job_id = None
    return {"revision": manuscript.revision, **editing.state_of(folder)}


@blueprint.get("/<slug>/draft")
def draft(course_id: int, slug: str) -> dict[str, Any]:
    _, manuscript = _open(course_id, slug)
    return {"revision": manuscript.revision, **editing.state_of(manuscripts.folder_of(manuscript))}


@blueprint.post("/<slug>/<any(publish, try):action>")
@builds_limited
def build(course_id: int, slug: str, action: str) -> dict[str, Any]:
    _, manuscript = _open(course_id, slug)
    manuscripts.check_revision(manuscript, current.body(editing.Changes).revision)
    start = tasks.start_publishing if action == "publish" else tasks.start_trial
    return status.describe(start(manuscript, manuscripts.folder_of(manuscript), me()))


@blueprint.get("/<slug>/versions")
def history(course_id: int, slug: str) -> str:
    visit, manuscript = _open(course_id, slug)
    published = db.session.execute(
        sa.select(Version, User)
        .outerjoin(User, User.id == Version.author_id)
        .where(Version.exercise_id == manuscript.exercise_id, Version.number.is_not(None))
        .options(joinedload(Version.exercise))
        .order_by(Version.number.desc())
    ).all()
    by_number = {version.number: version for version, _ in published if version.number}
    usual = 0 if manuscript.edited else max(by_number, default=0)
    number = request.args.get("number", usual, type=int)
    chosen = by_number.get(number)
    # A copied course has only the versions that it uses, so the numbers can have gaps.
    before = next((each for n, each in by_number.items() if not chosen or n < number), None)
    after = versions.folder_of(chosen) if chosen else manuscripts.folder_of(manuscript)
    return render_template(
        "authoring/versions.html",
        visit=visit,
        manuscript=manuscript,
        published=published,
        chosen=chosen,
        trial_url=chosen and trials.url_of(chosen),
        before=before,
        changes=editing.differences(versions.folder_of(before) if before else None, after),
    )


@blueprint.post("/<slug>/restore")
def restore(course_id: int, slug: str) -> ResponseReturnValue:
    _, manuscript = _open(course_id, slug)
    number, revision = (request.form.get(key, -1, current.row_id) for key in ("number", "revision"))
    wanted = sa.select(Version).filter_by(exercise_id=manuscript.exercise_id, number=number)
    version = db.session.scalar(wanted) or abort(404)
    with writing():
        manuscripts.save(manuscript, versions.folder_of(version), me(), revision)
        manuscript.edited = version.id != manuscript.exercise.version_id
    flash(f"The draft is now the same as version {number}.")
    return _to(".edit", manuscript)


@blueprint.post("/<slug>/practice")
def open_for_practice(course_id: int, slug: str) -> ResponseReturnValue:
    _, manuscript = _open(course_id, slug)
    with writing():
        manuscript.exercise.listed = request.form.get("listed") == "yes"
    return redirect(url_for(".index", course_id=course_id))


@blueprint.post("/<slug>/delete")
def delete(course_id: int, slug: str) -> ResponseReturnValue:
    manuscripts.delete(_open(course_id, slug)[1])
    flash("The exercise is deleted.")
    return redirect(url_for(".index", course_id=course_id))
