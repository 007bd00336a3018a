import pytest

from grader import kinds
from grader.folder import Folder, Kind

SOFTMAX = (
    "import numpy as np\n\ndef softmax(x):\n    e = np.exp(x - x.max())\n    return e / e.sum()\n"
)
CASES = """
[[code.cases]]
arguments = "np.array([1.0, 2.0, 3.0])"
[[code.cases]]
arguments = "rng(0).normal(1000, 1, size=20)"
hidden = true
weight = 3
"""


@pytest.fixture
def exercise(runtime):
    """Builds a folder from a manifest's tail and other files. By default it asks for softmax."""

    def exercise(manifest=CASES, **files):
        texts = {"solution.py": SOFTMAX, "statement.md": "Write it."}
        texts |= {name.replace("__", "/") + ".py": text for name, text in files.items()}
        texts |= texts.pop("data.py", {})
        texts["exercise.toml"] = f'kind = "code"\ntitle = "T"\n{manifest}'
        encoded = {k: v.encode() if isinstance(v, str) else v for k, v in texts.items()}
        folder = Folder("example", encoded)
        return folder, kinds.load(Kind.CODE, kinds.build(folder, runtime))

    return exercise


@pytest.fixture
def grade(built, runtime):
    """Grades source against a bundled exercise's slug, or a `Built`."""

    def grade(source, against="sqdist", **options):
        version = built(against)[1] if isinstance(against, str) else against
        return kinds.grade(Kind.CODE, version, kinds.Answer(source, **options), runtime)

    return grade
