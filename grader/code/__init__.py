"""Code exercises: a learner writes a function, and it is called on cases in the sandbox.

`building` computes everything that grading needs from a folder, once. `grading` runs the visible
cases and then the hidden ones. If any fails, `diagnosis` and `counterexample` run the code again,
on unscored *probes*, in a child that has seen no hidden input.

Names are imported on first use, so that a caller can start the sandbox before loading NumPy.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.code.building import build as build
    from grader.code.built import Built as Built
    from grader.code.grading import grade as grade
    from grader.code.grading import run as run
    from grader.code.own_input import CallFailed as CallFailed
    from grader.code.own_input import calling as calling
    from grader.code.own_input import example_inputs as example_inputs
    from grader.code.own_input import try_input as try_input
    from grader.code.rulebook import rules as rules
    from grader.code.source import MAX_SOURCE_BYTES as MAX_SOURCE_BYTES
    from grader.code.uploads import read_source as read_source
    from grader.code.validation import validate as validate

_EXPORTS = {
    "building": ("build",),
    "built": ("Built",),
    "grading": ("grade", "run"),
    "own_input": ("CallFailed", "calling", "example_inputs", "try_input"),
    "rulebook": ("rules",),
    "source": ("MAX_SOURCE_BYTES",),
    "uploads": ("read_source",),
    "validation": ("validate",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)
