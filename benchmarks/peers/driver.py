"""Runs in the peers' environment. Reads sources, one a line, and says of each whether it passes.

Each peer is used through its Python interface, and makes all eight calls in one process.
"""

import inspect
import itertools
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

CALLS = """
import json, sys
import numpy as np
results = [lloyd(np.array(X), k, seed) for X, k, seed in json.load(sys.stdin)]
json.dump([(np.asarray(labels).tolist(), float(cost)) for labels, cost in results], sys.stdout)
"""


def agrees(returned, expected):
    (labels, cost), (wanted, wanted_cost) = returned, expected
    pairs = set(zip(labels, wanted, strict=True))
    same_groups = len(pairs) == len(set(labels)) == len(set(wanted))
    return same_groups and abs(cost - wanted_cost) <= 1e-6 * wanted_cost


def by_output(cases, run):
    """For those that run a program on its standard input."""
    given = json.dumps([arguments for arguments, _ in cases]).encode()

    def passes(source):
        results = json.loads(run(source + CALLS, given))
        return all(agrees(got, case[1]) for got, case in zip(results, cases, strict=True))

    return passes


def by_assertion(cases):
    """For those that run tests beside the submission."""
    return (
        f"import json\nimport numpy as np\n{inspect.getsource(agrees)}"
        f"for (X, k, seed), expected in json.loads({json.dumps(cases)!r}):\n"
        "    assert agrees(lloyd(np.array(X), k, seed), expected)\n"
    )


def interpreter(cases):
    def run(program, given):
        return subprocess.check_output([sys.executable, "-c", program], input=given)

    return by_output(cases, run)


def dmoj(cases):
    from dmoj.cptbox.filesystem_policies import RecursiveDir
    from dmoj.executors import PY3

    # The judge has a Python of its own. The submission gets the one on the path.
    facts = "sys.executable, sys.prefix, sys.base_prefix, sysconfig.get_path('purelib')"
    asking = ["python", "-c", f"import sys, sysconfig; print({facts}, sep='\\n')"]
    places = subprocess.check_output(asking, text=True).splitlines()
    python, prefix, base_prefix, packages = map(os.path.realpath, places)

    class Executor(PY3.Executor):
        """Lets the stock executor import NumPy."""

        fs = [RecursiveDir(prefix), RecursiveDir(base_prefix)]  # noqa: RUF012
        syscalls = ("mbind",)
        address_grace = 2**20

        @classmethod
        def get_command(cls):
            return python

        def get_env(self):
            numpy = {"PYTHONPATH": packages, "OPENBLAS_NUM_THREADS": "1"}
            return super().get_env() | numpy

    def run(program, given):
        executor = Executor("lloyd", program.encode())
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        output, _ = executor.launch(time=10, memory=2**18, **pipes).communicate(given)
        executor.cleanup()
        return output

    return by_output(cases, run)


def nbgrader(cases):
    import nbformat
    from nbgrader.apps import NbGraderAPI

    def cell(source, name, **roles):
        about = {"grade_id": name, "schema_version": 3, "grade": False, "solution": False}
        metadata = {"nbgrader": about | {"locked": False} | roles}
        return nbformat.v4.new_code_cell(source, metadata=metadata)

    def write(notebook, folder):
        Path(folder).mkdir(parents=True)
        nbformat.write(notebook, f"{folder}/lloyd.ipynb")

    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    cells = [
        cell("### BEGIN SOLUTION\n### END SOLUTION", "answer", solution=True),
        cell(by_assertion(cases), "tests", grade=True, points=1),
    ]
    write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), "source/lloyd")
    api, learners = NbGraderAPI(), map(str, itertools.count())
    made = api.generate_assignment("lloyd")
    assert made["success"], made
    notebook = nbformat.read("release/lloyd/lloyd.ipynb", 4)

    def passes(source):
        notebook.cells[0].source, learner = source, next(learners)
        write(notebook, f"submitted/{learner}/lloyd")
        graded = api.autograde("lloyd", learner)
        assert graded["success"], graded
        with api.gradebook as gradebook:
            return gradebook.find_submission("lloyd", learner).score == 1

    return passes


def otter(cases):
    from otter.api import grade_submission
    from otter.generate import main as generate

    Path("tests").mkdir()
    Path("tests/lloyd.py").write_text(
        'from otter.test_files import test_case\nOK_FORMAT = False\nname = "lloyd"\n'
        "@test_case(points=1)\ndef test_blobs(lloyd):\n"
        + textwrap.indent(by_assertion(cases), "    ")
    )
    generate(tests_dir="tests", output_path="autograder.zip")

    def passes(source):
        Path("submission.py").write_text(source)
        return grade_submission("submission.py", "autograder.zip", quiet=True).total == 1

    return passes


def main():
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a peer prints goes to the log
    passes = globals()[sys.argv[1]](json.loads(Path(sys.argv[2]).read_text()))
    for line in sys.stdin:
        print(json.dumps(passes(json.loads(line))), file=replies, flush=True)


if __name__ == "__main__":
    main()
