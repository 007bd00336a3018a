"""The browser's processor time for each frame of the playground: `python -m benchmarks.frames`."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, expect, sync_playwright

from app.playground.scene import MAX_POINTS
from tests.fixtures.server import Server

PLAY_MILLISECONDS = 12_000


def scenes() -> dict[str, str]:
    points = np.random.default_rng(1).random((MAX_POINTS, 2)).round(4)
    uniform = "~".join(f"{index}_{x}_{y}" for index, (x, y) in enumerate(points))
    return {
        "600 points, k = 4": "data=blobs",
        "2,000 points, k = 10": "data=crowd",
        f"{MAX_POINTS:,} points, k = 10": f"data=own&k=10&start=kpp&points={uniform}",
    }


def played(browser: Browser, address: str) -> list[dict[str, Any]]:
    """Chromium's trace of a run as it plays."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(address)
    expect(page.locator("#silhouette")).to_contain_text("Highest", timeout=120_000)
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    browser.start_tracing(page=page, categories=categories)
    page.get_by_role("button", name="Play").click()
    page.wait_for_timeout(PLAY_MILLISECONDS)
    events: list[dict[str, Any]] = json.loads(browser.stop_tracing())["traceEvents"]
    page.close()
    return events


def frames(events: list[dict[str, Any]]) -> Iterator[tuple[float, float]]:
    """Milliseconds of the frame's script, and of all its task, which also paints."""
    tasks = [event for event in events if event["name"] == "RunTask" and "tdur" in event]
    for script in (event for event in events if event["name"] == "FireAnimationFrame"):
        for task in tasks:
            if task["tid"] == script["tid"] and 0 <= script["ts"] - task["ts"] <= task["dur"]:
                yield script.get("tdur", 0) / 1000, task["tdur"] / 1000
                break


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for title, fragment in scenes().items():
            times = np.array(list(frames(played(browser, f"{server.url}/playground#{fragment}"))))
            print(f"{title}: {len(times)} frames")
            for name, column in zip(("script", "whole task"), times.T, strict=True):
                middle, high = np.percentile(column, [50, 95])
                print(
                    f"  {name:11}median {middle:4.1f} ms, p95 {high:4.1f}, most {column.max():4.1f}"
                )


if __name__ == "__main__":
    main()
