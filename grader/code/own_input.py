"""Runs a learner's code on an input of their own choosing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from grader.checks.arrays import as_numbers, describe
from grader.code.author import Author, Unfair, complaint
from grader.code.built import Built, Trial
from grader.code.display import show
from grader.code.failures import explain, unloadable
from grader.code.feedback import shown
from grader.code.grading import too_long
from grader.code.program import Program
from grader.code.source import unpasted
from grader.kinds import Runtime
from grader.report import Report, Verdict
from grader.sandbox import Ending, Limits, Outcome, Rng, Sandbox

MAX_CHARACTERS = 20_000
MAX_INPUT_BYTES = 20_000
_LIMITS = Limits(cpu_seconds=1, result_bytes=MAX_INPUT_BYTES)
_PRINTED_ARRAY = re.compile(r"\[[][\d\s.e+-]*")
_READER = """
import numpy as np
def read(text):
    value = eval(text, {"np": np, "array": np.array, "nan": np.nan, "inf": np.inf})
    return value.bit_generator.seed_seq.entropy if isinstance(value, np.random.Generator) else value
"""


class CallFailed(Exception):
    """A learner's function gave no result. `report` says why."""

    def __init__(self, report: Report) -> None:
        super().__init__(report.message)
        self.report = report


def example_inputs(built: Built) -> list[str]:
    """Text for each parameter, from the first trial that can be written out in full."""
    for trial in built.evidence:
        texts = [show(value, 12) for value in trial.inputs]
        if not trial.raises and not any("…" in text for text in texts):
            return texts + [""] * (len(built.parameters) - len(texts))
    return [""] * len(built.parameters)


def try_input(built: Built, source: str, arguments: Sequence[str], runtime: Runtime) -> Report:
    """`arguments` are Python expressions, one for each parameter. The score is always 0."""
    try:
        trial = _trial(built, arguments, runtime.sandbox)
    except Unfair as error:
        return Report(verdict=Verdict.ERROR, score=0, message=str(error), spends_attempt=False)
    if refusal := too_long(source):
        return refusal
    with Program(built, source, runtime.sandbox) as program:
        if not program.loaded.ok:
            return unloadable(program.loaded, built, program.source)
        (result,) = program.run([trial])
    case = shown(built, result, "Your input")
    return Report(
        verdict=case.verdict,
        score=0,
        message=case.message or "Your code handles this input. That says nothing of the others.",
        spends_attempt=False,
        line=case.line,
        traceback=case.traceback,
        printed=program.loaded.printed,
        cases=(case,),
    )


@contextmanager
def calling(built: Built, source: str, runtime: Runtime) -> Iterator[Callable[..., Any]]:
    """The learner's function, to call on plain values. Entering and calling raise `CallFailed`.

    What it returns is plain, but of whatever type and shape the learner's code chose.
    """
    if refusal := too_long(source):
        raise CallFailed(refusal)
    with Program(built, source, runtime.sandbox) as program:
        if not program.loaded.ok:
            raise CallFailed(unloadable(program.loaded, built, program.source))
        yield lambda *arguments: _value(program, program.call(*arguments))


def _value(program: Program, outcome: Outcome) -> Any:
    if outcome.ok:
        return outcome.value
    failure = explain(outcome, program.built, program.source)
    raise CallFailed(
        Report(
            verdict=failure.verdict,
            score=0,
            message=failure.message,
            spends_attempt=False,
            line=failure.line,
            traceback=failure.traceback,
            printed=outcome.printed,
        )
    )


def _trial(built: Built, texts: Sequence[str], sandbox: Sandbox) -> Trial:
    if not built.settings.own_input:
        raise Unfair("This exercise does not let you try an input of your own.")
    examples = max((trial.inputs for trial in built.visible), key=len)
    texts, fewest = list(texts), min(len(case.arguments) for case in built.cases)
    while len(texts) > fewest and not texts[-1].strip():
        texts.pop()
    if not fewest <= len(texts) <= len(built.parameters):
        raise Unfair(f"Give a value for each of {', '.join(built.parameters)}.")
    # The expressions are the learner's code too, so they stay out of the author's child.
    with sandbox.start((), _LIMITS) as child:
        child.load(_READER)
        arguments = [
            _like(name, _read(name, text, child.call), example)
            for name, text, example in zip(
                built.parameters, texts, [*examples, *[None] * len(texts)], strict=False
            )
        ]
    with Author(built, sandbox) as author:
        trial = author.solve(arguments, built.exceptions)
        if not author.agreed(trial):
            raise Unfair(
                "Right solutions disagree on this input, perhaps over a tie or rounding, so it has "
                "no single expected answer. Try other values."
            )
    return trial


def _read(name: str, text: str, call: Callable[..., Outcome]) -> Any:
    if not text.strip():
        raise Unfair(f"Give a value for `{name}`.")
    if len(text) > MAX_CHARACTERS:
        raise Unfair(f"`{name}` can be at most {MAX_CHARACTERS:,} characters long.")
    outcome = call("read", _with_commas(unpasted(text).strip()))
    if outcome.ending is Ending.TOO_LARGE:
        raise Unfair(f"`{name}` is too large: the limit is about {MAX_INPUT_BYTES // 8:,} numbers.")
    if not outcome.ok:
        problem = re.sub(r" \(<string>, line \d+\)", "", complaint(outcome))
        raise Unfair(
            f"`{name}` cannot be read ({problem[:200]}). Write it as Python, with commas between "
            "items, such as `[[1, 2], [3, 4]]`."
        )
    return outcome.value


def _with_commas(text: str) -> str:
    """`print` shows an array without them, and Python would take `[1. -2.]` for a subtraction."""
    if not _PRINTED_ARRAY.fullmatch(text) or re.search(r"[+-]\s", text):
        return text
    return re.sub(r"(?<=[\d.\]])\s++(?!\])", ", ", text)


def _like(name: str, value: Any, example: object) -> object:
    """The value in the type that the cases give this parameter."""
    if isinstance(example, Rng):
        if type(value) is not int or value < 0:
            raise Unfair(f"`{name}` must be a seed, or `np.random.default_rng(seed)`.")
        return Rng(value)
    if type(example) not in (int, float, np.ndarray) or (ours := as_numbers(example)) is None:
        return value
    kind = np.asarray(example).dtype
    if kind.kind == "O":  # an integer beyond 64 bits
        return value
    noun = "whole numbers" if kind.kind in "iu" else "numbers"
    numbers = as_numbers(value)
    if numbers is None or numbers.ndim != ours.ndim:
        wanted = f"a {ours.ndim}-dimensional array of {noun}" if ours.ndim else f"a {noun[:-1]}"
        raise Unfair(f"`{name}` must be {wanted}, not {describe(value)}.")
    if kind.kind in "iu" and not ((numbers == numbers.round()) & (abs(numbers) < 2**53)).all():
        raise Unfair(f"`{name}` must hold only {noun}, of an ordinary size.")
    converted = numbers.astype(kind)
    return converted if isinstance(example, np.ndarray) else converted.item()
