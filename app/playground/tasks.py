import inspect
import time
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from flask import render_template

from app.jobs.registry import Work, task
from app.models.jobs import Job, Priority
from app.playground.duel import Duel, duel
from app.playground.scene import Scene
from grader import code
from grader.code.settings import Settings
from grader.kinds import Runtime
from grader.report import Report
from reference.distances import sqdist
from reference.lloyd import Round

PATIENCE_SECONDS = 3
"""No further round starts after this, so slow code is compared on fewer rounds, not failed."""

# An exercise with no cases, so that the playground works whichever exercises are installed.
LLOYD_STEP = code.Built(
    settings=Settings(cases=()),
    function="lloyd_step",
    parameters=("X", "C"),
    given=f"import numpy as np\nFloats = np.ndarray\n{inspect.getsource(sqdist)}",
    given_names=("np", "sqdist"),
    starter="",
    solution="",
    alternatives={},
    modules={},
    author_packages=(),
    has_check=False,
    check_rule="",
    symptoms={},
)


class Outcome(msgspec.Struct, frozen=True):
    duel: Duel
    rounds: int
    """How many the reference takes."""
    failure: Report | None


def _present(job: Job) -> dict[str, Any]:
    outcome = msgspec.json.decode(job.result or b"", type=Outcome)
    return {
        **msgspec.to_builtins(outcome.duel),
        "line": outcome.failure and outcome.failure.line,
        "html": render_template("playground/outcome.html", **msgspec.structs.asdict(outcome)),
    }


@task(Priority.LIVE, present=_present)
def playground_duel(work: Work, scene: object, source: str) -> Outcome:
    points = msgspec.convert(scene, Scene)
    run = list(points.rounds(points.first_centroids()))
    returned: list[object] = []
    failure = None
    try:
        # The answers before a failure stay in the list.
        returned.extend(_answers(source, points, run, work.runtime))
    except code.CallFailed as error:
        failure = error.report
    compared = duel(points, run, returned)
    return Outcome(compared, len(run), None if compared.parting else failure)


def _answers(source: str, scene: Scene, run: Sequence[Round], runtime: Runtime) -> Iterator[object]:
    """Each round begins from the reference's centroids, so that rounding cannot build up."""
    with code.calling(LLOYD_STEP, source, runtime) as lloyd_step:
        deadline = time.monotonic() + PATIENCE_SECONDS
        for expected in run:
            yield lloyd_step(scene.X.copy(), expected.before)
            if time.monotonic() > deadline:
                return
