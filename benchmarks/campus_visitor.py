"""Somebody who uses the course that `campus` times."""

import contextvars
import statistics
import time
from dataclasses import dataclass

from app.tokens import tokens
from benchmarks.table import Row, duration

JSON = {"Accept": "application/json"}
PAGE_SECONDS = 0.2


@dataclass(frozen=True)
class Timing:
    label: str
    seconds: list[float]

    @property
    def median(self):
        return statistics.median(self.seconds)

    @property
    def p95(self):
        return sorted(self.seconds)[round(0.95 * (len(self.seconds) - 1))]

    def as_page(self):
        figure = f"p95 {duration(self.p95)}, median {duration(self.median)}"
        return Row(self.label, figure, "p95 < 200 ms", self.p95 < PAGE_SECONDS)


def as_pages(label, timings):
    """One row for them all, and one more for each that misses."""
    least, most = min(each.p95 for each in timings), max(each.p95 for each in timings)
    figure = f"p95 {duration(least)} to {duration(most)}"
    yield Row(f"{len(timings)} {label}", figure, "p95 < 200 ms", most < PAGE_SECONDS)
    yield from (each.as_page() for each in timings if each.p95 >= PAGE_SECONDS)


class Visitor:
    """Requests go through the whole application, but not through a socket."""

    def __init__(self, app, user, times):
        self._client, self._times = app.test_client(), times
        with self._client.session_transaction() as session:
            session["_user_id"] = user.get_id()
        self.bearer = {"Authorization": f"Bearer {tokens.issue(user, 'benchmark')}"}

    def ask(self, path, method="GET", **options):
        """The response, and the seconds that it took."""
        start = time.perf_counter()
        response = contextvars.Context().run(self._client.open, path, method=method, **options)
        assert response.status_code < 400, (path, response.status_code)
        return response, time.perf_counter() - start

    def post(self, path, **form):
        return self.ask(path, "POST", data=form)[1]

    def is_done(self, path):
        return self.ask(path, headers=JSON)[0].json["done"]

    def measure(self, path, label="", times=None, **options):
        self.ask(path, **options)  # compiles its templates
        seconds = [self.ask(path, **options)[1] for _ in range(times or self._times)]
        return Timing(label or f"`{path}`", seconds)
