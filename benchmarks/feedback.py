"""From a click on Submit to feedback on the screen, in Chromium, on an idle server."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.learners import warm_up
from benchmarks.samples import CORE, Sample, grader, solutions
from benchmarks.table import Row, duration
from tests.fixtures.browser import type_code
from tests.fixtures.server import Server

SAMPLED = "kpp_seeds"
CLICKS = 12
"""For each exercise's own solution."""

# From the click's own time stamp to the end of the first frame that shows new feedback.
STOPWATCH = """() => {
  window.feedbackShown = new Promise((resolve) => {
    let clicked;
    const start = (event) => (clicked = event.timeStamp);
    document.addEventListener("click", start, { capture: true, once: true });
    const area = document.getElementById("feedback");
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      const verdict = area.querySelector("[data-verdict]").dataset.verdict;
      const stop = () => resolve([(performance.now() - clicked) / 1000, verdict]);
      requestAnimationFrame(() => setTimeout(stop));
    });
    watcher.observe(area, { childList: true });
  });
}"""


def measure(folder: Path) -> Iterator[Row]:
    with grader() as centroid:
        right = {slug: [Sample(slug, centroid.bundled(slug).solution)] * CLICKS for slug in CORE}
    sampled = right.pop(SAMPLED)
    wrong = [sample for slug in CORE for sample in solutions(slug, "wrong")]
    groups = [
        ("a right solution", [sample for each in right.values() for sample in each], True, 0.1),
        (f"a right solution to `{SAMPLED}`, which is sampled", sampled, True, 0.4),
        ("a wrong solution, with its diagnosis", wrong, False, 0.4),
    ]
    with Server(folder) as server, ExitStack() as stack:
        warm_up(server.port)
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for title, samples, passes, target in groups:
            page = browser.new_page(base_url=server.url)
            times = [_click(page, sample, passes) for sample in samples]
            middle, high = np.percentile(times, [50, 95])
            figure = f"p95 {duration(high)}, median {duration(middle)}"
            goal = f"p95 < {duration(target)}"
            yield Row(f"click to feedback: {title}", figure, goal, high < target)
            page.close()


def _click(page: Page, sample: Sample, passes: bool) -> float:
    if not page.url.endswith(sample.slug):
        page.goto(f"/exercises/{sample.slug}")
    type_code(page, sample.distinct)
    seconds, verdict = click_submit(page)
    assert (verdict == "passed") == passes, (verdict, sample)
    return seconds


def click_submit(page: Page) -> tuple[float, str]:
    """The seconds until the feedback is on the screen, and its verdict."""
    page.evaluate(STOPWATCH)
    time.sleep(0.1)  # the browser finishes drawing what was typed
    page.click("#submit")
    return page.evaluate("feedbackShown")
