import pytest

from app.jobs import broker, queue
from app.models.jobs import Lane
from app.practice.tasks import grade_submission
from tests.fixtures.daemons import Redis, until
from tests.fixtures.server import Worker


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
def overrides(redis):
    return {"broker_url": redis.url}


def test_a_worker_takes_its_lanes_messages_even_after_a_restart(app, redis, database_url, tmp_path):
    def messages(lane):
        return redis.client.llen(broker.queue_of(lane))

    for lane in Lane:
        queue.enqueue(grade_submission, None, lane=lane, counterexample=False, for_credit=False)
    until(lambda: messages(Lane.CODE) == messages(Lane.TEXT) == 1)
    variables = {"CENTROID_BROKER_URL": redis.url, "CENTROID_DATABASE_URL": database_url}
    with Worker(tmp_path, "--lane", "code", **variables) as worker:
        until(lambda: not messages(Lane.CODE))
        assert messages(Lane.TEXT) == 1
        message = redis.client.lindex(broker.queue_of(Lane.TEXT), 0)
        redis.client.lpush(broker.queue_of(Lane.CODE), message)
        until(lambda: not messages(Lane.CODE))
        assert "WARNING" not in worker.log.read_text()
        redis.kill()
        assert not broker.is_reachable(redis.url)
        redis.start()
        redis.client.lpush(broker.queue_of(Lane.CODE), message)
        until(lambda: not messages(Lane.CODE))
