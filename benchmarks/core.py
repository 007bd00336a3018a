"""What Centroid adds to a right solution's own time, on all of an exercise's cases."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.samples import CORE, Grader, Sample, grader, pause, solutions
from benchmarks.table import Row, duration, timed
from grader.report import Verdict

TARGET = "≤ in-process + 8 ms or + 25%"


def measure(folder: Path) -> Iterator[Row]:
    others = []
    with grader() as centroid:
        for slug in CORE:
            ours, limit = _times(centroid, Sample(slug, centroid.bundled(slug).solution), rounds=11)
            figure = f"{duration(ours)}; in-process {duration(limit)}"
            yield Row(
                f"`{slug}`, its own solution, all cases", figure, TARGET, _room(ours, limit) >= 0
            )
            others += [_times(centroid, sample, rounds=3) for sample in solutions(slug, "right")]
    within = sum(_room(*times) >= 0 for times in others)
    ours, limit = min(others, key=lambda times: _room(*times) / times[0])
    figure = f"{within} within; the worst {duration(ours)}, in-process {duration(limit)}"
    yield Row(f"{len(others)} other right solutions", figure, TARGET, within == len(others))


def _room(ours: float, limit: float) -> float:
    return max(limit + 0.008, limit * 1.25) - ours


def _times(centroid: Grader, sample: Sample, rounds: int) -> tuple[float, float]:
    built = centroid.bundled(sample.slug)
    in_process = centroid.in_process(built, sample.source)

    def grade() -> None:
        assert centroid.grade(built, sample.distinct).verdict is Verdict.PASSED

    ours, limit = [], []
    for _ in range(rounds):
        pause()
        ours.append(timed(grade))
        pause()
        limit.append(in_process.seconds())
    return median(ours), median(limit)
