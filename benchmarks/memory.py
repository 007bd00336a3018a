"""The whole server's memory over a long run."""

import asyncio
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.learners import crowd, steadily
from benchmarks.processes import megabytes
from benchmarks.samples import mixed
from benchmarks.table import Row
from tests.fixtures.server import Server

SUBMISSIONS = 20_000
MIXED = 1000
LEARNERS = 300
FLAT = 1.05


def measure(folder: Path) -> Iterator[Row]:
    # A first start, which builds the course, leaves the server larger than later ones.
    with Server(folder, CENTROID_CACHE=str(folder / "cache")) as server:
        sizes = asyncio.run(_watch(server))
    fifth = len(sizes) // 5
    early, late = median(sizes[fifth : 2 * fifth]), median(sizes[-fifth:])
    yield Row(
        f"memory of the whole server over {SUBMISSIONS:,} submissions",
        f"at most {max(sizes):.0f} MB; {early:.0f} in the second fifth, {late:.0f} in the last",
        "< 500 MB, flat (within 5%)",
        max(sizes) < 500 and late <= FLAT * early,
    )


async def _watch(server: Server) -> list[float]:
    # The quickest exercise makes up the numbers, or the run would take half an hour.
    samples = mixed(MIXED) + mixed(SUBMISSIONS - MIXED, ["sqdist"])
    random.Random(0).shuffle(samples)
    async with crowd(server.port, LEARNERS) as learners:
        load, sizes = asyncio.create_task(steadily(learners, samples, busy=4)), []
        while not (await asyncio.wait([load], timeout=1))[0]:
            sizes.append(megabytes(server))
        assert all(graded.verdict != "fault" for graded in load.result())
    return sizes
