import subprocess
import sys
import textwrap
from contextlib import ExitStack

import pytest

from grader.sandbox import Limits

GIVEN = """
import ctypes, os, signal, sys, time
import numpy as np

def checked(result):
    if result == -1:
        raise OSError(ctypes.get_errno(), "refused")
    return result

libc = ctypes.CDLL(None, use_errno=True)
"""


@pytest.fixture
def start(sandbox):
    """Gives a child that is closed after the test, with `source` loaded if there is one."""
    with ExitStack() as children:

        def start(source="", packages=(), **limits):
            child = children.enter_context(sandbox.start(packages, Limits(**limits)))
            if source:
                loaded = child.load(textwrap.dedent(source), given=GIVEN)
                assert loaded.ok, loaded
            return child

        yield start


@pytest.fixture
def run(start):
    """Gives the outcome of a function with this body, whose first line is line 2."""

    def run(body, packages=(), limits=None, **arguments):
        body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        child = start(f"def f({', '.join(arguments)}):\n{body}", packages, **limits or {})
        return child.call("f", *arguments.values())

    return run


@pytest.fixture
def bystander():
    """A process of the test's own, which runs until the test ends."""
    command = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env={"SECRET": "key"}) as process:
        yield process
