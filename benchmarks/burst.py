"""A deadline: 500 learners send two submissions each at once, with and without endless loops."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from app.settings import CORES
from benchmarks.learners import Graded, Learner, at_once, crowd, warm_up
from benchmarks.samples import Sample, grader, mixed
from benchmarks.table import Row, duration
from tests.fixtures.server import Server

LEARNERS = 500
SUBMISSIONS = 1000
LOOPERS = 10
ENDLESS = Sample("sqdist", "def sqdist(X, C):\n    while True:\n        pass\n")


def measure(folder: Path) -> Iterator[Row]:
    samples, idle, own_time = mixed(SUBMISSIONS), {}, 0.0
    with grader() as centroid:
        for sample, count in Counter(samples).items():
            built = centroid.bundled(sample.slug)
            report = centroid.grade(built, sample.source)
            idle[sample] = report.verdict, report.score
            in_process = centroid.in_process(built, sample.source)
            own_time += count * min(in_process.seconds() for _ in range(2)) / CORES

    def summary(graded: list[Graded]) -> tuple[float, float, int]:
        same = sum((each.verdict, each.score) == idle[each.sample] for each in graded)
        return max(each.wait for each in graded), median(each.wait for each in graded), same

    with Server(folder) as server:
        warm_up(server.port)
        last, usual, same = summary(asyncio.run(_burst(server.port, samples, loopers=0)))
        yield Row(
            f"{SUBMISSIONS:,} mixed submissions from {LEARNERS} learners at once",
            f"all back in {duration(last)}; {same:,} verdicts as when idle",
            f"≤ 15 s + {duration(own_time)} in-process per core",
            last <= 15 + own_time and same == SUBMISSIONS,
        )
        _, hindered, same = summary(asyncio.run(_burst(server.port, samples, LOOPERS)))
        yield Row(
            f"the same while {LOOPERS} more submit endless loops",
            f"median wait {duration(hindered)} against {duration(usual)}: "
            f"{hindered / usual:.2f}×; {same:,} verdicts as when idle",
            "< 2×",
            hindered < 2 * usual and same == SUBMISSIONS,
        )


async def _burst(port: int, samples: list[Sample], loopers: int) -> list[Graded]:
    async with crowd(port, LEARNERS + loopers) as learners:
        over = asyncio.Event()
        loops = asyncio.gather(*(_loop(learner, over) for learner in learners[LEARNERS:]))
        graded = await at_once(learners[:LEARNERS], samples)
        over.set()
        await loops
        return graded


async def _loop(learner: Learner, over: asyncio.Event) -> None:
    """Gets in first, and submits again as soon as it has been stopped."""
    while not over.is_set():
        (graded,) = await learner.submit([ENDLESS])
        assert graded.verdict == "timeout", graded
