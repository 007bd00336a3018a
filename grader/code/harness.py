"""Runs an author's code. This file is sent to the authors' sandbox: the host never imports it."""

import copy
import importlib
import math
import sys
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from posixpath import normpath
from typing import Any

import numpy as np

Packed = tuple[list[Any], dict[int, int]]
"""Arguments, and the seeds of those that are generators, which cannot leave the sandbox."""

_files: dict[str, Any] = {}
"""Each data file's array, or the reason why it has none."""


def store(files: dict[str, Any]) -> None:
    _files.update(files)


def _data(name: str) -> Any:
    if (found := _files.get(normpath(name))) is None:
        raise FileNotFoundError(f"The folder has no .csv, .tsv or .npy file named {name!r}.")
    if isinstance(found, str):
        raise ValueError(found)
    return found.copy()


def evaluate(expression: str, modules: list[str], parameters: tuple[str, ...]) -> Packed:
    names = {"np": np, "rng": np.random.default_rng, "data": _data}
    for module in modules:
        names |= vars(importlib.import_module(module)) if module == "cases" else _bound(module)
    arguments, named = eval(f"(lambda *a, **k: (list(a), k))(\n{expression}\n)", names)
    for parameter in takewhile(named.__contains__, parameters[len(arguments) :]):
        arguments.append(named.pop(parameter))
    if named:
        raise TypeError(
            f"`{min(named)}=` has no place. Arguments are passed in the order "
            f"({', '.join(parameters)}), and only the last ones can be left out."
        )
    return _packed(arguments)


def probes(most: int) -> list[Packed]:
    made = importlib.import_module("cases").probes(np.random.default_rng(0))
    return [_packed(arguments) for arguments in islice(made, most)]


def load(module: str) -> None:
    importlib.import_module(module)


def valid(*arguments: Any) -> Any:
    rule = getattr(importlib.import_module("checks"), "valid", None)
    return rule and rule(*arguments)


def check(returned: Any, expected: Any, *arguments: Any) -> Any:
    return importlib.import_module("checks").check(returned, expected, *arguments)


def symptom(names: list[str], failures: list[tuple[Any, ...]]) -> str | None:
    symptoms = importlib.import_module("symptoms")
    return next((name for name in names if _shows(getattr(symptoms, name), failures)), None)


def chances(module: str, name: str, most: int, *arguments: Any) -> list[tuple[Any, float]] | None:
    """Follows every path through a function's draws, and gives each result with its probability.

    `None` if there are more than about `most` paths, or a draw is not from a finite set.
    """
    function = getattr(sys.modules[module], name)
    found: list[tuple[Any, float]] = []
    waiting: list[list[int]] = [[]]
    while waiting:
        path = _Path(waiting.pop(), waiting, most)
        fresh = (path if isinstance(a, np.random.Generator) else copy.copy(a) for a in arguments)
        try:
            found.append((function(*fresh), path.probability))
        except _Endless:
            return None
        if len(found) > 10 * most:
            return None
    return found


def _bound(module: str) -> dict[str, Any]:
    return {module.partition(".")[0]: __import__(module)}


def _packed(arguments: Any) -> Packed:
    if not isinstance(arguments, tuple | list):
        raise TypeError("A probe is a tuple of arguments. For one argument, write `yield (x,)`.")
    for kind in map(type, arguments):
        if kind.__module__.startswith("pandas") and kind.__name__ in ("DataFrame", "Series"):
            raise TypeError(
                f"A `{kind.__name__}` would arrive as a bare array. Pass `.to_numpy()` or "
                "`.to_dict()`, and let the function make its own."
            )
    seeds = {
        position: _seed(argument)
        for position, argument in enumerate(arguments)
        if isinstance(argument, np.random.Generator)
    }
    return [None if i in seeds else argument for i, argument in enumerate(arguments)], seeds


def _seed(generator: Any) -> int:
    if not isinstance(seed := generator.bit_generator.seed_seq.entropy, int | np.integer):
        raise TypeError("A generator that is passed on needs one integer as its seed.")
    return int(seed)


def _shows(test: Callable[..., Any], failures: list[tuple[Any, ...]]) -> bool:
    """Whether no failure contradicts the symptom, and most confirm it. `None` does neither."""
    confirmed = 0
    for failure in failures:
        try:
            verdict = test(*failure)
            if verdict is not None and not verdict:
                return False
        # A symptom is written for the values that it recognises, and may choke on any other.
        except Exception:
            return False
        confirmed += verdict is not None
    return 2 * confirmed > len(failures)


class _Endless(BaseException):
    pass


class _Path:
    """Stands in for a generator. It replays some choices, and queues those that it passes over."""

    def __init__(self, replay: list[int], waiting: list[list[int]], most: int) -> None:
        self._replay, self._waiting, self._room = replay, waiting, float(most)
        self._made: list[int] = []
        self.probability = 1.0

    def __getattr__(self, name: str) -> Any:
        raise _Endless

    def integers(self, low: int, high: int | None = None, size: Any = None) -> Any:
        return self.choice(np.arange(low) if high is None else np.arange(low, high), size)

    def permutation(self, items: Any) -> Any:
        return self.choice(items, len(items) if np.ndim(items) else items, replace=False)

    def shuffle(self, items: Any) -> None:
        items[:] = self.permutation(items)

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        items = np.asarray(a) if np.ndim(a) else np.arange(a)
        draws = self._draws(np.ones(len(items)) if p is None else np.array(p, float), replace)
        if size is None:
            return items[next(draws)]
        return items[np.reshape(list(islice(draws, math.prod(np.atleast_1d(size)))), size)]

    def _draws(self, weights: Any, replace: bool) -> Iterator[int]:
        while True:
            options = np.flatnonzero(weights).tolist()
            if len(self._made) < len(self._replay):
                index = self._replay[len(self._made)]
            else:
                self._room /= len(options)
                if self._room < 1:
                    raise _Endless
                index = options[0]
                self._waiting += ([*self._made, other] for other in options[1:])
            self._made.append(index)
            self.probability *= float(weights[index] / weights.sum())
            if not replace:
                weights[index] = 0
            yield index
