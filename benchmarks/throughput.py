"""Sustained grading in each mode, the database's share of it, and what a campus would need."""

import asyncio
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import psycopg

from benchmarks.learners import crowd, steadily, warm_up
from benchmarks.processes import cpu_seconds
from benchmarks.samples import mixed
from benchmarks.table import Row, duration
from tests.fixtures.daemons import Daemon, Postgres, Redis
from tests.fixtures.server import Server, Worker

SUBMISSIONS = 200
LEARNERS = 40
CAMPUS = 50_000
PEAK_RATE = CAMPUS * 0.1 / 60
"""A tenth of the learners at work, each submitting once a minute."""
YEARLY_SUBMISSIONS = CAMPUS * 200
UTILISATION = 0.6
STATEMENTS = "SELECT sum(calls)::int, sum(total_exec_time) / 1000 FROM pg_stat_statements"
SIZE = "SELECT pg_database_size(current_database())"


@dataclass(frozen=True)
class Run:
    rate: float
    cpu: list[float]
    """Seconds for each submission, in each of the daemons."""


def measure(folder: Path) -> Iterator[Row]:
    with Server(folder) as server:
        warm_up(server.port)
        yield _row("embedded, on SQLite", asyncio.run(_run(server, [])))
    postgres = Postgres(fsync=True)
    postgres.command.append("--shared_preload_libraries=pg_stat_statements")
    with postgres, Redis(folder) as redis, ExitStack() as stack:
        url = postgres.url(postgres.create())
        database = stack.enter_context(psycopg.connect(url, autocommit=True))
        database.execute("CREATE EXTENSION pg_stat_statements")
        variables = {"CENTROID_DATABASE_URL": url, "CENTROID_BROKER_URL": redis.url}
        server, workers = stack.enter_context(Server(folder, **variables)), []

        def totals() -> list[float]:
            return [*database.execute(STATEMENTS).fetchone(), *database.execute(SIZE).fetchone()]

        for title in ("one Celery worker", "two Celery workers"):
            workers.append(stack.enter_context(Worker(folder, "--lane", "code", **variables)))
            warm_up(server.port)
            before = totals()
            run = asyncio.run(_run(server, [postgres, *workers]))
            used = [(now - then) / SUBMISSIONS for now, then in zip(totals(), before, strict=True)]
            yield _row(f"{title}, on PostgreSQL and Redis", run)
    statements, executing, size = used
    web, storing, *grading = run.cpu
    yield Row(
        "PostgreSQL's cost for each submission",
        f"{duration(storing)} of CPU, {statements:.0f} statements that run for "
        f"{duration(executing)}, {size / 1000:.1f} kB",
    )
    cores = [math.ceil(PEAK_RATE * cpu / UTILISATION) for cpu in (sum(grading), web, storing)]
    yield Row(
        f"**estimate** for {CAMPUS:,} learners, at {PEAK_RATE:.0f} submissions a second",
        "cores: {} to grade, {} for the web, {} for PostgreSQL; ".format(*cores)
        + f"{size * YEARLY_SUBMISSIONS / 1e9:.0f} GB a year",
    )


def _row(mode: str, run: Run) -> Row:
    figure = f"{run.rate:.0f} a second, at {duration(sum(run.cpu))} of CPU each"
    return Row(f"throughput: {mode}", figure)


async def _run(server: Server, others: Sequence[Daemon]) -> Run:
    daemons = [server, *others]
    async with crowd(server.port, LEARNERS) as learners:
        before, started = [cpu_seconds(daemon) for daemon in daemons], time.monotonic()
        graded = await steadily(learners, mixed(SUBMISSIONS), busy=4)
        rate = len(graded) / (time.monotonic() - started)
    assert all(each.verdict != "fault" for each in graded)
    used = [cpu_seconds(daemon) - then for daemon, then in zip(daemons, before, strict=True)]
    return Run(rate, [seconds / len(graded) for seconds in used])
