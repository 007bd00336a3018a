"""Times a large course's pages, exports and a regrade: `python -m benchmarks.campus`.

It makes 2,000 learners, 50 exercises and 500,000 submissions in a scratch folder. Their gradings
are real reports on the test suite's solutions, stored many times over. The regrade runs every one
of its 2,000 `lloyd` submissions afresh: 16 solutions, 9 of them wrong. It needs 2 GB of disk.
"""

import argparse
import contextvars
import statistics
import tempfile
import threading
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from app import bundled, schema
from app.database import db
from app.factory import create_app
from app.gradebook import regrades
from app.gradebook.exports import Shape
from app.jobs.dispatcher import Dispatcher
from app.models.courses import Membership
from app.models.grades import Pair, Stage
from app.models.submissions import Submission
from app.settings import Settings
from benchmarks import campus_data
from grader.sandbox import Sandbox

JSON = {"Accept": "application/json"}


class Browser:
    """Requests go through the whole application, but not through a socket."""

    def __init__(self, app, user):
        self._client = app.test_client()
        with self._client.session_transaction() as session:
            session["_user_id"] = user.get_id()

    def ask(self, path, method="GET", **options):
        """The response, and the milliseconds that it took by the clock and on the processor."""
        clock, processor = time.perf_counter(), time.thread_time()
        response = contextvars.Context().run(self._client.open, path, method=method, **options)
        assert response.status_code < 400, (path, response.status_code)
        return response, 1e3 * (time.perf_counter() - clock), 1e3 * (time.thread_time() - processor)

    def wait_for(self, path):
        while not self.ask(path, headers=JSON)[0].json["done"]:
            time.sleep(0.7)

    def measure(self, path, times):
        self.ask(path)  # compiles its templates
        _, clock, processor = zip(*(self.ask(path) for _ in range(times)), strict=True)
        show(path, clock, f", processor {statistics.median(processor):5.0f} ms")


def show(label, milliseconds, more=""):
    p95 = sorted(milliseconds)[round(0.95 * (len(milliseconds) - 1))]
    median = statistics.median(milliseconds)
    print(f"  {label:62} median {median:5.0f} ms, p95 {p95:5.0f} ms{more}", flush=True)


def time_pages(campus, staff, learner, times):
    home, item = f"/courses/{campus.course.id}", campus.busy
    own = sa.select(Submission).filter_by(context=item.assignment.context)
    wrong = db.session.scalar(
        own.filter_by(exercise_id=item.exercise_id, mistake=None, verdict="wrong").limit(1)
    )
    member = db.session.scalar(sa.select(Membership.id).filter_by(user_id=wrong.user_id))
    assignment = f"/assignments/{item.assignment_id}"
    print("Staff's pages")
    for path in [
        *("", "/people", "/people?search=7", "/settings", "/exercises"),
        *(assignment, f"{assignment}/extensions"),
        *("/gradebook", "/gradebook?page=20", f"/gradebook?assignment={item.assignment_id}"),
        *(f"/gradebook/learners/{member}", f"/gradebook/learners/{member}/{item.id}"),
        *(f"/gradebook/submissions/{wrong.id}", "/gradebook/trail", "/gradebook/export"),
        *("/marking", f"/marking/{campus.written.id}"),
        *(f"/insight?assignment={item.assignment_id}", f"/insight/{item.id}"),
        f"/insight/{item.id}/groups/{wrong.behaviour}",
    ]:
        staff.measure(home + path, times)
    print("A learner's pages")
    exercise = f"/exercises/{item.exercise.slug}?context={item.assignment.context}"
    for path in ["/courses", home, home + assignment, f"{home}/grades", exercise]:
        learner.measure(path, times)


def time_exports(campus, staff, times):
    print("Exports")
    for shape in Shape:
        path = f"/courses/{campus.course.id}/gradebook/export/file?shape={shape}"
        staff.measure(path, max(1, times // 7))


def time_regrade(campus, staff, learner, times):
    """A learner goes on submitting throughout, to show what live work waits."""
    item, waits = campus.lloyd, []
    page = f"/courses/{campus.course.id}/gradebook/regrade/{item.id}"
    start = time.perf_counter()
    staff.ask(page, "POST")
    while not staff.ask(page, headers=JSON)[0].json["done"]:
        waits.append(submit(campus, learner))
        time.sleep(1.1)  # within the rate limit
    print(f"Regrading {campus.learners:,} lloyd submissions: {time.perf_counter() - start:.1f} s")
    show("a live submission's verdict, meanwhile", waits or [0])
    staff.measure(page, times)
    form = {"regrade": regrades.latest(item, Stage.OPEN).id}
    for step in ("apply", "undo"):
        show(step, [staff.ask(f"{page}/{step}", "POST", data=form)[1]])


def submit(campus, learner):
    item, start = campus.busy, time.perf_counter()
    path = f"/exercises/{item.exercise.slug}/submissions?context={item.assignment.context}"
    body = {"text": campus.right, "key": uuid.uuid4().hex}
    reply = learner.ask(path, "POST", json=body, headers=JSON)[0].json
    while not reply["done"]:
        reply = learner.ask(reply["url"], headers=JSON)[0].json
    return 1e3 * (time.perf_counter() - start)


def time_similarity(campus, staff, times):
    page = f"/courses/{campus.course.id}/insight/{campus.lloyd.id}/similarity"
    start = time.perf_counter()
    staff.ask(page, "POST")
    staff.wait_for(page)
    print(f"Comparing {campus.learners:,} lloyd answers: {time.perf_counter() - start:.1f} s")
    staff.measure(page, times)
    pair = db.session.scalar(sa.select(Pair).limit(1))
    staff.measure(f"{page}/{pair.first_id}/{pair.second_id}", times)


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
    parser.add_argument("--learners", type=int, default=2000)
    parser.add_argument("--times", type=int, default=20, help="requests for each page")
    parser.add_argument("--pages-only", action="store_true", help="no regrade or comparison")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Sandbox() as sandbox:
        settings = Settings(data=Path(folder))
        app, runtime = create_app(settings), bundled.runtime(settings, sandbox)
        app.config["WTF_CSRF_ENABLED"] = False
        with app.app_context():
            schema.migrate()
            campus = campus_data.build(runtime, asked.learners)
            staff, learner = Browser(app, campus.instructor), Browser(app, campus.learner)
            time_pages(campus, staff, learner, asked.times)
            time_exports(campus, staff, asked.times)
            if not asked.pages_only:
                with grading(app, runtime):
                    time_regrade(campus, staff, learner, asked.times)
                    time_similarity(campus, staff, asked.times)


if __name__ == "__main__":
    main()
