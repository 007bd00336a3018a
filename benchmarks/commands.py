"""`centroid grade` and the start of `centroid serve`, each as a new process."""

import resource
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from app.settings import CORES
from benchmarks.samples import mixed, solutions
from benchmarks.table import Row, duration, timed
from tests.fixtures.server import CENTROID, Server, environment

FILES = 200


def measure(folder: Path) -> Iterator[Row]:
    yield from _grading(folder)
    first, later = (_start(folder) for _ in range(2))
    yield Row(
        "`centroid serve`, until it answers", f"{duration(later)}; {duration(first)} at first"
    )


def _grading(folder: Path) -> Iterator[Row]:
    samples = [solutions("lloyd", "right")[0], *mixed(FILES, ["lloyd"])]
    one, *many = files = [folder / f"{number}.py" for number in range(len(samples))]
    for file, sample in zip(files, samples, strict=True):
        file.write_text(sample.distinct)

    def grade(*paths: Path) -> None:
        variables = environment(folder, CENTROID_CACHE=str(folder / "cache-of-grade"))
        command = [CENTROID, "grade", "lloyd", "--json", *paths]
        run = subprocess.run(command, env=variables, capture_output=True, text=True)
        assert run.returncode < 2 and len(run.stdout.splitlines()) == len(paths), run.stderr

    first, *later = (timed(lambda: grade(one)) for _ in range(6))
    figure = f"{duration(median(later))}; {duration(first)} at first"
    yield Row("`centroid grade lloyd`, one file", figure, "< 0.6 s", median(later) < 0.6)
    before = _cpu_of_children()
    seconds = timed(lambda: grade(*many))
    cores = (_cpu_of_children() - before) / seconds
    figure = f"{duration(seconds)}, keeping {cores:.1f} cores busy"
    yield Row(f"the same, {FILES} files", figure, "uses every core", cores > 0.75 * CORES)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _start(folder: Path) -> float:
    server = Server(folder, CENTROID_CACHE=str(folder / "cache-of-serve"))
    seconds = timed(server.start)
    server.stop()
    return seconds
