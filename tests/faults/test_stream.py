"""Real faults, one after another, during a stream of submissions."""

import os
import re
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
import sqlalchemy as sa

from app.database import db
from app.models.jobs import Job, State
from app.models.submissions import Grading, Submission
from tests.faults.stream import Stream, headers_of
from tests.fixtures.daemons import Postgres, Redis, family, program, until
from tests.fixtures.server import Server, Worker

SUBMISSIONS = 2000
LEARNERS = 200
RECOVERY_SECONDS = 60


@pytest.fixture
def database(mode):
    """A server of its own, since it is going to be crashed. None for SQLite."""
    if mode == "embedded on SQLite":
        yield None
    else:
        with Postgres() as postgres:
            yield postgres


@pytest.fixture
def database_url(database):
    return database.url("postgres") if database else ""


def command_of(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_text()
    return ""


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


class Campus:
    """The processes of one deployment. Each public method is a fault, and ends with its repair."""

    def __init__(self, stack, folder, database, database_url, has_broker):
        self.database = database
        self.broker = stack.enter_context(Redis(folder)) if has_broker else None
        variables = {
            "CENTROID_DATABASE_URL": database_url,
            "CENTROID_BROKER_URL": self.broker.url if has_broker else "",
        }
        self.server = stack.enter_context(Server(folder, **variables))
        self.workers = [
            stack.enter_context(Worker(folder, **variables)) for _ in range(2 if has_broker else 0)
        ]

    def kill_web_worker(self):
        pids = children(self.server.process.pid)
        os.kill(next(pid for pid in pids if "serve" in command_of(pid)), signal.SIGKILL)

    def kill_server(self):
        pids = children(self.server.process.pid)
        self.server.kill()
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.server.start()

    def kill_grading_process(self):
        os.kill(self._grading_process(), signal.SIGKILL)
        if self.workers:
            self.workers[0].process.wait()
            self.workers[0].start()

    def kill_fork_server(self):
        os.kill(until(lambda: family(self._grading_process())[1:])[0], signal.SIGKILL)

    def restart_database(self):
        self.database.stop()
        assert httpx.get(f"{self.server.url}/readyz", trust_env=False).status_code == 503
        time.sleep(2)
        self.database.start()

    def flush_broker(self):
        self.broker.client.flushall()

    def restart_broker(self):
        self.broker.kill()
        time.sleep(2)
        self.broker.start()

    def fill_disk(self):
        """No process that holds the database can write a byte of any file."""
        holder = self.database or self.server
        with _file_size_limit(holder):
            time.sleep(4)
        if self.database:  # it may have shut itself down, as it does when its log has no room
            self.database.stop()
            self.database.start()

    def terminate(self):
        for daemon in [self.server, *self.workers[:1]]:
            assert daemon.stop() == 0
            daemon.start()

    def _grading_process(self):
        if self.workers:
            return self.workers[0].process.pid
        server = self.server.process.pid
        return until(lambda: [pid for pid in children(server) if "app.jobs" in command_of(pid)])[0]


@contextmanager
def _file_size_limit(daemon):
    def limit(size):
        for pid in family(daemon.process.pid):
            if "sandbox" not in command_of(pid):
                command = [program("prlimit"), f"--pid={pid}", f"--fsize={size}:"]
                subprocess.run(command, user=daemon.user, capture_output=True)

    limit(0)
    assert re.search(r"Max file size +0 ", Path(f"/proc/{daemon.process.pid}/limits").read_text())
    yield
    limit("unlimited")


def count(rows):
    """Holds no connection afterwards, since the database may be about to go."""
    with db.engine.connect() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(rows.subquery()))


def open_jobs():
    return count(sa.select(Job.id).where(Job.state == State.OPEN))


def wait_for_gradings():
    """So that a fault strikes a process that is at work, and not one that is still starting."""
    goal = count(sa.select(Grading.id)) + 10
    until(lambda: count(sa.select(Grading.id)) >= goal, 180)


@pytest.mark.parametrize("mode", ["embedded on SQLite", "embedded on PostgreSQL", "Celery"])
def test_every_acknowledged_submission_gets_one_right_grading(
    mode, database, database_url, client_of, make_user, tmp_path
):
    learners = [headers_of(client_of(make_user())) for _ in range(LEARNERS)]
    db.session.close()
    with ExitStack() as stack:
        campus = Campus(stack, tmp_path, database, database_url, has_broker=mode == "Celery")
        faults = [campus.kill_web_worker, campus.kill_grading_process, campus.kill_fork_server]
        faults += [campus.restart_database] if database else []
        faults += [campus.flush_broker, campus.restart_broker] if campus.broker else []
        faults += [campus.fill_disk, campus.kill_server, campus.terminate]
        with Stream(campus.server.url, learners) as stream:
            for fault in faults:
                stream.flow(SUBMISSIONS // len(faults))
                wait_for_gradings()
                fault()
            stream.flow(50)
        until(lambda: not open_jobs(), RECOVERY_SECONDS)

    submissions = db.session.scalars(sa.select(Submission)).all()
    assert not stream.surprises
    assert len(submissions) == len(stream.acknowledged) >= SUBMISSIONS
    misjudged = [each for each in submissions if each.verdict != stream.acknowledged[each.key]]
    assert not misjudged, [(each.key, each.grading and each.grading.report) for each in misjudged]
    gradings = db.session.execute(sa.select(Grading.submission_id, Grading.id))
    assert sorted(map(tuple, gradings)) == sorted((s.id, s.grading_id) for s in submissions)
    assert "marker-" not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
