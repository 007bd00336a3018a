"""Makes a failing input as small and as round as it can be while it still fails."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from grader.code.author import Unfair
from grader.code.program import Program, Result

MAX_TRIES = 40
MAX_SECONDS = 0.08
"""Of CPU time, in the learner's code and the author's together."""

Axes = Sequence[tuple[int, int]]
"""Positions of arguments, each with one of its axes."""


def shrink(program: Program, result: Result) -> Result:
    if result.trial.chances:
        return result
    deadline = _spent(program) + MAX_SECONDS
    candidates = simpler(result.trial.inputs)
    for _ in range(MAX_TRIES):
        arguments = next(candidates, None)
        if arguments is None or not program.child.alive or _spent(program) > deadline:
            break
        if smaller := _fails_alike(program, arguments, result):
            result, candidates = smaller, simpler(arguments)
    return result


def simpler(arguments: list[Any]) -> Iterator[list[Any]]:
    """Inputs one step simpler, the boldest first."""
    groups = _linked_axes(arguments)
    for pieces in (2, 4, 8):
        for length, axes in groups:
            if length > pieces // 2:
                for cut in reversed(np.array_split(np.arange(length), min(pieces, length))):
                    yield _without(arguments, axes, cut)
        if pieces == 2:
            yield from _rounder(arguments)


def _spent(program: Program) -> float:
    return program.child.cpu_seconds + program.author.cpu_seconds


def _fails_alike(program: Program, arguments: list[Any], before: Result) -> Result | None:
    try:
        trial = program.author.solve(arguments, [before.trial.raises])
    except Unfair:
        return None
    scored = any(case.arguments == trial.arguments for case in program.built.cases)
    if scored or trial.raises != before.trial.raises:
        return None
    (result,) = program.run([trial])
    alike = (result.flaw, result.verdict) == (before.flaw, before.verdict)
    return result if alike and program.author.agreed(trial) else None


def _linked_axes(arguments: list[Any]) -> list[tuple[int, Axes]]:
    """Axes of equal length often stand for one dimension, and must be cut together."""
    arrays = {i: value for i, value in enumerate(arguments) if isinstance(value, np.ndarray)}
    every = [(i, axis, n) for i, array in arrays.items() for axis, n in enumerate(array.shape)]
    groups = []
    for position, axis, length in every:
        equal = tuple((i, other) for i, other, n in every if n == length)
        parallel = tuple(pair for pair in equal if pair[1] == axis)
        groups += [(length, parallel), (length, ((position, axis),)), (length, equal)]
    return sorted(dict.fromkeys(groups), key=lambda group: -group[0])


def _without(arguments: list[Any], axes: Axes, cut: Any) -> list[Any]:
    smaller = list(arguments)
    for position, axis in axes:
        smaller[position] = np.delete(smaller[position], cut, axis)
    return smaller


def _rounder(arguments: list[Any]) -> Iterator[list[Any]]:
    for position, value in enumerate(arguments):
        options: list[Any] = []
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            rounded = (value.round(digits) + 0.0 for digits in (0, 2))
            options = [each for each in rounded if not np.array_equal(each, value, equal_nan=True)]
        elif type(value) is int and value > 1:
            options = [value // 2]
        elif isinstance(value, list) and len(value) > 1:
            options = [value[: len(value) // 2], value[len(value) // 2 :], value[1:], value[:-1]]
        for option in options:
            yield [*arguments[:position], option, *arguments[position + 1 :]]
