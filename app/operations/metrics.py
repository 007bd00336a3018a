"""The readings, as Prometheus scrapes them."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from app.models.jobs import Lane
from app.operations import readings
from grader.report import Verdict

BY_LANE = [
    ("workers", "workers", "Grading processes that are alive."),
    ("queue_depth", "waiting", "Jobs that wait."),
    ("jobs_running", "running", "Jobs in hand."),
    ("jobs_set_aside", "set_aside", "Jobs that failed on every try."),
    ("oldest_wait_seconds", "oldest", "How long the oldest waiting job has waited."),
]


class _Readings(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        lanes = [readings.of_lane(lane) for lane in Lane]
        for name, field, meaning in BY_LANE:
            gauge = _gauge(name, meaning, "lane")
            for reading in lanes:
                gauge.add_metric([reading.lane], getattr(reading, field))
            yield gauge

        waits = _gauge("recent_wait_seconds", "Over five minutes.", "lane", "quantile")
        for reading in lanes:
            for quantile, seconds in reading.waits.items():
                waits.add_metric([reading.lane, quantile], seconds)
        yield waits

        verdicts = _gauge("recent_verdicts", "Submissions graded in five minutes.", "verdict")
        counts = readings.verdicts()
        for verdict in sorted(set(Verdict) - {Verdict.SKIPPED}):
            verdicts.add_metric([verdict], counts[verdict])
        yield verdicts


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"centroid_{name}", meaning, labels=labels)


def text() -> bytes:
    registry = CollectorRegistry()
    registry.register(_Readings())
    return generate_latest(registry)
