import threading
from datetime import timedelta

import pytest
import sqlalchemy as sa

from app.database import db, is_sqlite, writing
from app.jobs import dispatcher, queue, runner, set_aside, workers
from app.jobs.registry import task
from app.jobs.tasks import forget_finished_jobs
from app.models.base import now
from app.models.jobs import Job, Lane, Priority, State
from app.models.operations import Secret
from tests.fixtures.daemons import until
from tests.fixtures.database import both_engines

pytestmark = both_engines
released = threading.Event()
outages = []


@task(Priority.LIVE)
def answer_at_once(work):
    return 42


@task(Priority.LIVE)
def wait_for_release(work):
    assert released.wait(60)


@task(Priority.LIVE)
def fail_until_released(work):
    if not released.is_set():
        raise ValueError("a learner's words")


@task(Priority.LIVE)
def meet_outages(work):
    if not outages:
        return
    outages.pop()
    with writing():
        if is_sqlite():
            db.session.connection().detach()
            db.session.execute(sa.text("PRAGMA max_page_count = 1"))
            db.session.add(Secret(name="large", value="x" * 10**6))
        else:
            db.session.execute(sa.text("SELECT pg_terminate_backend(pg_backend_pid())"))


@pytest.fixture(autouse=True)
def hold(app):
    released.clear()


def read(job):
    db.session.rollback()
    return db.session.get_one(Job, job.id, populate_existing=True)


def ended(job):
    until(lambda: read(job).state != State.OPEN)
    return read(job)


def lapse():
    with writing():
        db.session.execute(sa.update(Job).values(leased_until=now()))


def test_jobs_go_by_priority_and_then_by_turns(make_user):
    keen, other = make_user(), make_user()
    regrade = queue.enqueue(answer_at_once, None, priority=Priority.REGRADE)
    first, second = (queue.enqueue(answer_at_once, keen.id) for _ in range(2))
    late = queue.enqueue(answer_at_once, other.id)
    queue.enqueue(answer_at_once, None, lane=Lane.TEXT)
    order = [first, late, second, regrade]
    assert [queue.position(job) for job in order] == [1, 2, 3, 4]
    for expected in order:
        job = queue.claim(Lane.CODE)
        assert job.id == expected.id
        queue.finish(job, None)
    assert queue.claim(Lane.CODE) is None


def test_an_owner_has_one_job_running_on_all_workers_together(make_user):
    user = make_user()
    _, second = (queue.enqueue(answer_at_once, user.id) for _ in range(2))
    first = queue.claim(Lane.CODE)
    assert queue.claim(Lane.CODE) is None
    first.tries = queue.MAX_TRIES  # for a long pause
    queue.retry_later(first, "")
    assert queue.claim(Lane.CODE).id == second.id


def test_simultaneous_workers_never_take_the_same_job(app):
    ids = [queue.enqueue(answer_at_once, None).id for _ in range(40)]
    taken = []

    def take():
        with app.app_context():
            while job := queue.claim(Lane.CODE):
                taken.append(job.id)

    threads = [threading.Thread(target=take) for _ in range(4)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert sorted(taken) == ids


def test_a_renewed_lease_holds():
    job = queue.enqueue(answer_at_once, None)
    queue.claim(Lane.CODE)
    lapse()
    queue.renew([job.id])
    assert queue.claim(Lane.CODE) is None


def test_a_job_that_keeps_killing_its_process_is_set_aside(runtime):
    job = queue.enqueue(answer_at_once, None)
    for tries in range(queue.MAX_TRIES):
        if tries >= queue.SUSPECT_TRIES:
            assert queue.claim(Lane.CODE, suspects=False) is None
        assert queue.claim(Lane.CODE).id == job.id
        lapse()
    runner.run(queue.claim(Lane.CODE), runtime)
    assert (read(job).state, read(job).failure) == (State.SET_ASIDE, runner.VANISHED)


def test_a_failing_job_blocks_nobody_and_can_be_retried(grading, make_user):
    user = make_user()
    failing = queue.enqueue(fail_until_released, user.id)
    sound = ended(queue.enqueue(answer_at_once, user.id))
    assert ended(failing).finished_at > sound.finished_at
    assert [job.failure for job in db.session.scalars(set_aside.listed())] == ["ValueError"]
    released.set()
    assert set_aside.retry(Job.id == failing.id) == 1
    assert ended(failing).state == State.DONE


def test_an_outage_uses_up_no_tries(grading):
    outages[:] = range(2)
    job = ended(queue.enqueue(meet_outages, None))
    assert (job.state, job.tries, outages) == (State.DONE, 1, [])


def test_slow_jobs_hold_up_nobody(grading):
    slow = [queue.enqueue(wait_for_release, None) for _ in range(2 * dispatcher.QUICK_JOBS)]
    slow += [queue.enqueue(wait_for_release, None, lane=Lane.TEXT)]
    assert ended(queue.enqueue(answer_at_once, None)).result == b"42"
    assert {read(job).state for job in slow} == {State.OPEN}
    released.set()


def test_a_worker_is_known_until_it_leaves():
    workers.report([Lane.TEXT])
    assert [worker.lane for worker in db.session.scalars(workers.alive())] == [Lane.TEXT]
    workers.report([])
    assert not db.session.scalars(workers.alive()).all()


def test_only_finished_jobs_are_forgotten():
    jobs = {state: queue.enqueue(answer_at_once, None) for state in State}
    with writing():
        for state, job in jobs.items():
            job.state, job.finished_at = state, now() - timedelta(days=1)
    forget_finished_jobs()
    assert set(db.session.scalars(sa.select(Job.state))) == {State.OPEN, State.SET_ASIDE}
