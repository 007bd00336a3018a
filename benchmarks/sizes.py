"""A learner's features through each interface, at their usual size and at ten times that."""

import shutil
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import httpx
from playwright.sync_api import Page, sync_playwright

from app.factory import create_app
from app.settings import Settings
from benchmarks.feedback import click_submit
from benchmarks.sizes_data import CODE, WRITTEN, Belongings, belongings
from benchmarks.table import Row, duration, timed
from tests.fixtures.browser import sign_in, type_code
from tests.fixtures.server import CENTROID, Server, environment

SCALE = 10
ROUNDS = 3
PAGES = (
    *("/", "/exercises", "/learn", "/progress", "/review", "/interview"),
    *(f"/exercises/{CODE}", f"/exercises/{CODE}/history"),
)

Uses = dict[str, Callable[[], float]]
"""By title, something to do that gives the seconds that it took."""


def measure(folder: Path) -> Iterator[Row]:
    with Server(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with create_app(Settings(data=folder / "data")).app_context():
            both = [belongings(folder, scale) for scale in (1, SCALE)]
        usual, large = (
            _browser(browser.new_page(base_url=server.url), own)
            | _api(server, own)
            | _commands(server, folder, own)
            for own in both
        )
        for title in usual:
            _, *turns = ((usual[title](), large[title]()) for _ in range(1 + ROUNDS))
            less, more = map(median, zip(*turns, strict=True))
            figure = f"{duration(less)}, and {duration(more)}: {more / less:.1f}×"
            yield Row(title, figure, f"≤ {SCALE}×", more <= SCALE * less)


def _browser(page: Page, own: Belongings) -> Uses:
    def load(path: str) -> float:
        page.goto(path)
        return page.evaluate("performance.getEntriesByType('navigation')[0].duration") / 1000

    def submit(slug: str, file: Path) -> float:
        page.goto(f"/exercises/{slug}")
        write = partial(type_code, page) if slug == CODE else page.locator("#text").fill
        write(file.read_text())
        return click_submit(page)[0]

    def upload(path: str, file: Path, request: str) -> float:
        page.goto(path, wait_until="networkidle")
        started = time.perf_counter()
        with page.expect_response(f"**/{request}") as reply:
            page.locator("input[type=file]").set_input_files(file)
        assert reply.value.ok
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - started

    sign_in(page, own.user)
    return {
        "browser: the slowest of eight pages": lambda: max(map(load, PAGES)),
        "browser: right code": partial(submit, CODE, own.right),
        "browser: wrong code": partial(submit, CODE, own.wrong),
        "browser: a written answer": partial(submit, WRITTEN, own.written),
        "browser: opening a notebook": partial(upload, f"/exercises/{CODE}", own.notebook, "file"),
        "browser: a table in the playground": partial(upload, "/playground", own.points, "table"),
    }


def _api(server: Server, own: Belongings) -> Uses:
    headers = {"Authorization": f"Bearer {own.token}"}
    client = httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, trust_env=False)

    def submit(slug: str, file: Path) -> None:
        body = {"text": file.read_text(), "key": uuid.uuid4().hex}
        reply = client.post(f"/exercises/{slug}/submissions", json=body).json()
        while not reply["report"]:
            time.sleep(0.05)
            reply = client.get(f"/submissions/{reply['submission']['id']}").json()

    uses = {
        "API: a page of submissions": lambda: client.get("/submissions").raise_for_status(),
        "API: right code": partial(submit, CODE, own.right),
        "API: wrong code": partial(submit, CODE, own.wrong),
        "API: a written answer": partial(submit, WRITTEN, own.written),
    }
    return {title: partial(timed, use) for title, use in uses.items()}


def _commands(server: Server, folder: Path, own: Belongings) -> Uses:
    variables = environment(folder, CENTROID_SERVER=server.url, CENTROID_TOKEN=own.token)

    def run(*arguments: object) -> None:
        ended = subprocess.run([CENTROID, *arguments], env=variables, capture_output=True)
        assert ended.returncode < 2 and ended.stdout, ended.stderr

    commands = {
        "`centroid submit`: right code": ("submit", CODE, own.right),
        "`centroid grade`: wrong code": ("grade", CODE, own.wrong),
        "`centroid grade`: a notebook": ("grade", CODE, own.notebook),
        "`centroid grade`: a written answer": ("grade", WRITTEN, own.written),
        "`centroid roster preview`": ("roster", "preview", own.roster),
    }
    return {title: partial(timed, partial(run, *each)) for title, each in commands.items()}
