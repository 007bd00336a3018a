"""Times what staff do in a large course: `python -m benchmarks.campus [PART...]`.

It makes 2,000 learners, 50 exercises and 500,000 submissions in a scratch folder. Their gradings
are real reports on the test suite's solutions, stored many times over. The regrade runs every one
of its 2,000 `lloyd` submissions afresh: 16 solutions, 9 of them wrong. It needs 2 GB of disk, and
twice that for `backups`, which runs only when it is named.
"""

import argparse
import gc
import io
import re
import tempfile
import threading
import time
import uuid
from contextlib import contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa

from app import bundled, current, schema
from app.authoring import folders
from app.database import db, writing
from app.factory import create_app
from app.gradebook import regrades
from app.gradebook.exports import Shape
from app.jobs.dispatcher import Dispatcher
from app.models.courses import Course, Membership
from app.models.grades import Pair, Stage
from app.models.jobs import Job
from app.models.submissions import Submission
from app.operations import backups
from app.settings import Settings
from benchmarks import campus_data
from benchmarks.campus_visitor import JSON, Timing, Visitor, as_pages
from benchmarks.table import HEAD, Row, duration, timed
from grader.folder import Folder
from grader.sandbox import Sandbox


def time_pages(campus, staff, learner):
    home, item = f"/courses/{campus.course.id}", campus.busy
    own = sa.select(Submission).filter_by(context=item.assignment.context)
    wrong = db.session.scalar(
        own.filter_by(exercise_id=item.exercise_id, mistake=None, verdict="wrong").limit(1)
    )
    member = db.session.scalar(sa.select(Membership.id).filter_by(user_id=wrong.user_id))
    assignment = f"/assignments/{item.assignment_id}"
    paths = [
        *("", "/people", "/people?search=7", f"/people/{member}", "/settings", "/exercises"),
        *(assignment, f"{assignment}/extensions", f"{assignment}/edit", f"{assignment}/add"),
        *("/gradebook", "/gradebook?page=20", f"/gradebook?assignment={item.assignment_id}"),
        *(f"/gradebook/learners/{member}", f"/gradebook/learners/{member}/{item.id}"),
        *(f"/gradebook/submissions/{wrong.id}", "/gradebook/trail", "/gradebook/export"),
        *("/marking", f"/marking/{campus.written.id}"),
        *(f"/insight?assignment={item.assignment_id}", f"/insight/{item.id}"),
        f"/insight/{item.id}/groups/{wrong.behaviour}",
    ]
    staffs = [*(home + path for path in paths), "/admin", "/admin/users?search=7", "/metrics"]
    exercise = f"/exercises/{item.exercise.slug}?context={item.assignment.context}"
    learners = ["/courses", home, home + assignment, f"{home}/grades", exercise]
    timings = [*map(staff.measure, staffs), *map(learner.measure, learners)]
    yield from as_pages("pages of staff and learners", timings)


def time_api(campus, staff, learner):
    home, item = f"/courses/{campus.course.id}", campus.busy
    last = db.session.scalar(sa.select(Submission.id).filter_by(user_id=campus.learner.id))
    own = [
        *("/exercises", f"/exercises/{item.exercise.slug}?assignment={item.assignment_id}"),
        *("/courses", f"{home}/assignments", "/submissions", f"/submissions/{last}"),
    ]
    asked = [*((learner, path) for path in own), (staff, f"{home}/gradebook")]
    timings = [who.measure(f"/api/v1{path}", headers=who.bearer) for who, path in asked]
    yield from as_pages("readings of the API", timings)


def time_exports(campus, staff, learner):
    for shape in Shape:
        path = f"/courses/{campus.course.id}/gradebook/export/file?shape={shape}"
        seconds = staff.measure(path, times=3).median
        yield Row(f"a full export: {shape}", duration(seconds), "< 2 s", seconds < 2)
    seconds = learner.measure("/account/export", times=3).median
    yield Row(f"a learner's own data, with {campus_data.EACH} submissions", duration(seconds))


def time_rosters(campus, staff, learner):
    home, rows = new_course(), range(campus.learners)
    steps = {"new": "edu", "the same": "edu", "with every email changed": "org"}
    for label, domain in steps.items():
        lines = (f"Ada{n},King{n},a{n}@example.{domain},{n:07},Lab {n % 20}\n" for n in rows)
        data = "".join(["First name,Last name,Email,Student ID,Section\n", *lines]).encode()
        form = {"file": (io.BytesIO(data), "class.csv")}
        page, seconds = staff.ask(f"{home}/roster", "POST", data=form)
        people = re.search('name="people" value="(.*?)"', page.text)[1]
        imported = staff.post(f"{home}/roster/import", people=people)
        figure = f"preview {duration(seconds)}, import {duration(imported)}"
        yield Row(f"a roster of {len(rows):,}, {label}", figure)
    yield Row("their invitation links", duration(staff.post(f"{home}/people/invitations.csv")))
    extensions = f"/courses/{campus.course.id}/assignments/{campus.busy.assignment_id}/extensions"
    granted = staff.post(extensions, action="grant", everyone=1, extra_attempts=1)
    staff.post(extensions, action="withdraw", everyone=1)
    yield Row("an extension for the whole class", duration(granted))


def time_authoring(campus, staff, learner):
    home, bundle = new_course(), [Folder.read(path) for path in bundled.paths().values()]
    file = io.BytesIO(folders.zipped(bundle)), "course.zip"
    imported = staff.post(f"{home}/exercises/import", file=file)
    with writing():
        db.session.execute(sa.delete(Job))  # validating them is `centroid check`'s work
    exported = staff.measure(f"{home}/exercises/export", times=3).median
    figure = f"import {duration(imported)}, before validation; export {duration(exported)}"
    yield Row(f"a zip of {len(bundle)} exercises", figure)
    copied = staff.post(f"/courses/{campus.course.id}/copy", title="Next", starts="2040-01-09")
    yield Row("copying the course to a new term", duration(copied))


def new_course():
    with writing():
        db.session.add(course := Course(title="Another"))
    return f"/courses/{course.id}"


def time_regrade(campus, staff, learner):
    """A learner goes on submitting throughout, to show what live work waits."""
    item, waits = campus.lloyd, []
    page = f"/courses/{campus.course.id}/gradebook/regrade/{item.id}"
    start = time.perf_counter()
    staff.post(page)
    while not staff.is_done(page):
        waits.append(timed(lambda: submit(campus, learner)))
        time.sleep(1.1)  # within the rate limit
    seconds, live = time.perf_counter() - start, Timing("", waits or [0]).median
    figure = f"{duration(seconds)}; a live verdict meanwhile takes {duration(live)}"
    yield Row(f"regrading {campus.learners:,} `lloyd` submissions", figure, "< 60 s", seconds < 60)
    yield staff.measure(page, "its preview").as_page()
    key = regrades.latest(item, Stage.OPEN).id
    applied, undone = (staff.post(f"{page}/{step}", regrade=key) for step in ("apply", "undo"))
    yield Row("applying it, and undoing it", f"{duration(applied)}, {duration(undone)}")


def submit(campus, learner):
    item = campus.busy
    path = f"/exercises/{item.exercise.slug}/submissions?context={item.assignment.context}"
    body = {"text": campus_data.RIGHT, "key": uuid.uuid4().hex}
    reply = learner.ask(path, "POST", json=body, headers=JSON)[0].json
    while not reply["done"]:
        reply = learner.ask(reply["url"], headers=JSON)[0].json


def time_similarity(campus, staff, learner):
    page = f"/courses/{campus.course.id}/insight/{campus.lloyd.id}/similarity"
    seconds = timed(lambda: see_through(staff, page))
    yield Row(f"comparing {campus.learners:,} answers for similarity", duration(seconds))
    pair = db.session.scalar(sa.select(Pair).limit(1))
    pages = [staff.measure(path) for path in (page, f"{page}/{pair.first_id}/{pair.second_id}")]
    yield from as_pages("pages of its report", pages)


def time_marking(campus, staff, learner):
    page = f"/courses/{campus.course.id}/marking/{campus.written.id}"
    seconds = timed(lambda: see_through(staff, page, "/sure", last_grading=2**31 - 1))
    yield Row(f"confirming the marks of {campus.learners:,} written answers", duration(seconds))


def see_through(staff, page, action="", **form):
    staff.post(page + action, **form)
    while not staff.is_done(page):
        time.sleep(0.1)


def time_backups(campus, staff, learner):
    data = current.settings().data
    file, size = data / "backup.zip", (data / "centroid.db").stat().st_size
    seconds = timed(lambda: backups.write(file, lambda *_: None))
    figure = f"{duration(seconds)}, to {file.stat().st_size / 1e6:.0f} MB"
    yield Row(f"a backup of the {size / 1e9:.1f} GB database", figure)
    with create_app(Settings(data=data / "restored")).app_context():
        yield Row("restoring it", duration(timed(lambda: backups.restore(file, lambda *_: None))))


PARTS = {
    "pages": time_pages,
    "api": time_api,
    "exports": time_exports,
    "rosters": time_rosters,
    "authoring": time_authoring,
    "regrade": time_regrade,
    "similarity": time_similarity,
    "marking": time_marking,
    "backups": time_backups,
}
IN_THE_QUEUE = {"regrade", "similarity", "marking"}


@contextmanager
def grading(app, runtime):
    dispatcher = Dispatcher(app, runtime)
    thread = threading.Thread(target=dispatcher.run)
    thread.start()
    try:
        yield
    finally:
        dispatcher.stop()
        thread.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--learners", type=int, default=2000)
    parser.add_argument("--times", type=int, default=20, help="requests for each page")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - PARTS.keys():
        parser.error(f"There is no part named {min(unknown)}.")
    with tempfile.TemporaryDirectory() as folder, Sandbox() as sandbox:
        settings = Settings(data=Path(folder))
        app, runtime = create_app(settings), bundled.runtime(settings, sandbox)
        app.config["WTF_CSRF_ENABLED"] = False
        with app.app_context():
            schema.migrate()
            campus_data.build(runtime, asked.learners)
            campus = campus_data.find()
            visitors = [
                Visitor(app, who, asked.times) for who in (campus.instructor, campus.learner)
            ]
            gc.collect()
            gc.freeze()  # as `centroid serve` does
            print(HEAD, flush=True)
            for name in asked.parts or [name for name in PARTS if name != "backups"]:
                with grading(app, runtime) if name in IN_THE_QUEUE else nullcontext():
                    for row in PARTS[name](campus, *visitors):
                        print(row, flush=True)


if __name__ == "__main__":
    main()
