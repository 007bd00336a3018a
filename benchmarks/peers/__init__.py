"""Centroid beside other graders: `lloyd` on the four blobs, with k = 4 and seeds 0 to 7."""

import hashlib
import json
import os
import subprocess
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from statistics import median

import click
import tomli_w

from app import bundled
from app.settings import Settings
from benchmarks.samples import Grader, Sample, grader, pause
from benchmarks.table import Row, duration, timed
from grader.code import Built
from grader.folder import MANIFEST, Folder
from grader.report import Verdict

HERE = Path(__file__).parent
WORK = "`lloyd`, four blobs, 8 seeds"
PEERS = {
    "interpreter": ("a bare new interpreter, unconfined", None),
    "dmoj": ("DMOJ's sandbox", 20),
    "nbgrader": ("nbgrader", 100),
    "otter": ("Otter", 400),
}
PINS = (HERE / "requirements.txt").read_text().split()
DMOJ = ("python3.11", "dmoj==4.1.0")
"""Its judge does not build on our Python. The submissions that it runs do get ours."""
ROUNDS = 4
TURNS = {"in-process": 10, "centroid": 10, "interpreter": 4, "dmoj": 4, "nbgrader": 1, "otter": 1}
BACK_TO_BACK = 100

Passes = Callable[[str], bool]


def measure(folder: Path) -> Iterator[Row]:
    python = _environment(sys.executable, *PINS, f"numpy=={version('numpy')}")
    hosts = dict.fromkeys(PEERS, python) | {"dmoj": _environment(*DMOJ)}
    with grader() as centroid, ExitStack() as stack:
        built = _exercise(centroid)
        right = Sample("lloyd", f"{built.given}\n{built.solution}")
        cases = [[case.inputs, case.value] for case in built.cases]
        (folder / "cases.json").write_text(json.dumps(cases, default=lambda array: array.tolist()))
        graders = {
            name: stack.enter_context(_peer(name, host, python, folder))
            for name, host in hosts.items()
        }
        graders["centroid"] = lambda text: centroid.grade(built, text).verdict is Verdict.PASSED
        wrong = next(mistake for mistake in built.mistakes if mistake.id == "one_round")
        for name, passes in graders.items():  # which also warms each of them up
            assert not passes(f"{built.given}\n{wrong.source}"), f"{name} passed a wrong solution"

        def grade(name: str) -> None:
            assert graders[name](right.distinct), f"{name} failed a right solution"

        in_process = centroid.in_process(built, right.source)
        times = defaultdict(list)
        for name in [name for name, turns in TURNS.items() for _ in range(turns)] * ROUNDS:
            pause()
            seconds = timed(lambda n=name: grade(n)) if name in graders else in_process.seconds()
            times[name].append(seconds)
        hurried = timed(lambda: [grade("centroid") for _ in range(BACK_TO_BACK)]) / BACK_TO_BACK
    yield from _rows({name: median(each) for name, each in times.items()}, hurried)


def _rows(seconds: dict[str, float], hurried: float) -> Iterator[Row]:
    ours = seconds["centroid"]
    yield Row(f"{WORK}: in-process, the limit", duration(seconds["in-process"]))
    yield Row("the same: **Centroid**", f"**{duration(ours)}** ({duration(hurried)} back to back)")
    for name, (title, target) in PEERS.items():
        theirs = seconds[name]
        figure = f"{duration(theirs)}: **{theirs / ours:.0f}×** ({theirs / hurried:.0f}×)"
        goal = (f"≥ {target}×", theirs / ours >= target) if target else ()
        yield Row(f"the same: {title}", figure, *goal)


def _exercise(centroid: Grader) -> Built:
    files = dict(Folder.read(bundled.paths()["lloyd"]).files)
    manifest = tomllib.loads(files[MANIFEST].decode())
    manifest["code"]["cases"] = [
        {
            "name": f"Seed {seed}",
            "arguments": f"datasets.four_blobs().X, 4, {seed}",
            "hidden": seed > 1,
        }
        for seed in range(8)
    ]
    return centroid.build(Folder("lloyd", files | {MANIFEST: tomli_w.dumps(manifest).encode()}))


def _environment(base: str, *pins: str) -> Path:
    """The Python of a virtual environment that has these packages."""
    digest = hashlib.sha256(repr((pins, sys.version)).encode()).hexdigest()[:12]
    place = Settings().cache / f"peers-{digest}"
    python = place / "bin/python"
    if not (place / "installed").exists():
        click.echo(f"Installing {', '.join(pins)} in {place}.", err=True)
        subprocess.run([base, "-m", "venv", place], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-qq", *pins], check=True, stdout=sys.stderr
        )
        (place / "installed").touch()
    return python


@contextmanager
def _peer(name: str, host: Path, python: Path, folder: Path) -> Iterator[Passes]:
    """One process for all of a peer's submissions, so that it never pays for its own start."""
    (home := folder / name).mkdir()
    log = home / "log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [host, HERE / "driver.py", name, folder / "cases.json"],
            cwd=home,
            env=os.environ | {"HOME": str(home), "PATH": f"{python.parent}:{os.environ['PATH']}"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):

        def passes(source: str) -> bool:
            print(json.dumps(source), file=process.stdin, flush=True)
            reply = process.stdout.readline()
            assert reply, log.read_text()[-4000:]
            return json.loads(reply)

        yield passes
