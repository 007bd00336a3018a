"""An author's code, in a sandbox child of its own, which never holds a learner's."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from grader.checks.parts import compare, conformed
from grader.code.built import Built, Chances, Trial
from grader.code.sampling import merged
from grader.folder import BrokenExercise
from grader.sandbox import Child, Encoded, Ending, Limits, Outcome, Rng, Sandbox, encode

HARNESS = "harness"
SOLUTION = "solution"
LIMITS = Limits(cpu_seconds=120, memory_bytes=2**31, result_bytes=64 * 2**20, idle_seconds=10)
PLAIN = "numbers, text, arrays, lists, tuples, sets and dictionaries"


class Unfair(Exception):
    """An input has no single right answer. The message says why."""


def harness(child: Child, modules: dict[str, str]) -> None:
    child.load(f"from {HARNESS} import *", modules={**modules, HARNESS: _harness_source()})


def unpacked(packed: tuple[list[Any], dict[int, int]]) -> list[Any]:
    arguments, seeds = packed
    return [Rng(seeds[i]) if i in seeds else value for i, value in enumerate(arguments)]


def complaint(outcome: Outcome) -> str:
    if outcome.error:
        return f"{outcome.error.type}: {outcome.error.message}"
    if outcome.ending is Ending.UNSUPPORTED:
        return f"only {PLAIN} can be passed or returned, not a `{outcome.detail}`"
    return f"it ended with “{outcome.ending.replace('_', ' ')}” {outcome.detail}".strip()


@cache
def _harness_source() -> str:
    return Path(__file__).with_name(f"{HARNESS}.py").read_text("utf-8")


class Author(AbstractContextManager["Author"]):
    """Gets a child only if it is asked something, and leaves it for the next submission.

    Hidden cases have a child of their own, so that no message can be coloured by one.
    """

    def __init__(self, built: Built, sandbox: Sandbox) -> None:
        self._built = built
        self._sandbox = sandbox
        self._children: dict[bool, Child] = {}  # by whether they are for hidden cases

    def __exit__(self, *_: object) -> None:
        while self._children:
            hidden, child = self._children.popitem()
            self._sandbox.kept.put(self._key(hidden), child)

    @property
    def cpu_seconds(self) -> float:
        return self._child().cpu_seconds

    def require_loading(self) -> None:
        """Or the cases would be blamed for a fault in `checks`, and one in `symptoms` go unseen."""
        for module in ("checks", "symptoms"):
            if module in self._built.modules:
                outcome = self._child().call("load", module, cpu_seconds=20)
                if not outcome.ok:
                    raise BrokenExercise(f"{module}.py does not load ({complaint(outcome)}).")

    def objection(self, trial: Trial, returned: object) -> str | None:
        """What is wrong with a returned value, by the exercise's checks and then the author's."""
        problem = compare(self._built.settings.returns, returned, trial.value)
        if problem or not self._built.has_check:
            return problem
        outcome = self._check(trial, returned)
        if outcome.ok:
            return _message(outcome.value, "The result does not have the required properties.")
        # The value is to blame only if the check still works on a right one.
        if not (control := self._check(trial, trial.value)).ok:
            raise BrokenExercise(f"checks.py: `check` failed. {complaint(control)}")
        return "The result has the right shape, but values that make no sense for this input."

    def solve(self, arguments: Sequence[Any], raises: Sequence[str] = ()) -> Trial:
        """The reference's answer, which may be one of the exceptions `raises`. Raises `Unfair`."""
        encoded = tuple(bytes(encode(argument)) for argument in arguments)
        if "checks" in self._built.modules:
            outcome = self._call("valid", *map(Encoded, encoded))
            if not outcome.ok:
                raise Unfair(f"The input is not valid ({complaint(outcome)}).")
            if reason := _message(outcome.value, "The input breaks the exercise's rules."):
                raise Unfair(reason)
        outcome = self._run(SOLUTION, self._built.solution, encoded)
        if outcome.ok:
            return Trial(arguments=encoded, expected=bytes(encode(outcome.value)))
        if outcome.error and (named := [name for name in raises if name in outcome.error.bases]):
            return Trial(arguments=encoded, raises=named[0])
        raise Unfair(f"The reference solution cannot handle this input ({complaint(outcome)}).")

    def agreed(self, trial: Trial) -> bool:
        """Whether the reference again, and every other right solution, gives that answer."""
        for name, source in {SOLUTION: self._built.solution, **self._built.alternatives}.items():
            outcome = self._run(name, source, trial.arguments)
            if trial.raises:
                if not (outcome.error and trial.raises in outcome.error.bases):
                    return False
            elif not outcome.ok or self.objection(trial, outcome.value):
                return False
        return True

    def chances(self, name: str, source: str, trial: Trial, most: int) -> Chances:
        """The exact distribution of a function's results, or nothing if it cannot be listed."""
        module = self._module(name, source)
        arguments = map(Encoded, trial.arguments)
        outcome = self._call("chances", module, self._built.function, most, *arguments)
        return merged(outcome.value) if outcome.ok and outcome.value else ()

    def symptom(self, failures: Sequence[tuple[Any, ...]]) -> str | None:
        outcome = self._call("symptom", list(self._built.symptoms), list(failures))
        return outcome.value if outcome.ok else None

    def _key(self, hidden: bool) -> object:
        """All the code that the child may run, so that no author ever meets another's."""
        built = self._built
        sources = built.given, built.solution, [mistake.source for mistake in built.mistakes]
        return hidden, built.author_packages, built.modules, built.alternatives, sources

    def _child(self, hidden: bool = False) -> Child:
        if hidden not in self._children:
            self._children[hidden] = self._sandbox.kept.take(self._key(hidden)) or self._start()
        return self._children[hidden]

    def _start(self) -> Child:
        child = self._sandbox.start(self._built.author_packages, LIMITS)
        harness(child, self._built.modules)
        return child

    def _check(self, trial: Trial, returned: object) -> Outcome:
        value = conformed(self._built.settings.returns, returned, trial.value)
        known = map(Encoded, (trial.expected, *trial.arguments))
        return self._call("check", value, *known, hidden=trial.hidden)

    def _module(self, name: str, source: str) -> str:
        module, child = f"_{name}", self._child()
        if module not in child.loaded:
            budget = self._built.settings.cpu_seconds
            child.load(source, given=self._built.given, name=module, cpu_seconds=budget)
        return module

    def _run(self, name: str, source: str, arguments: Sequence[bytes]) -> Outcome:
        module = self._module(name, source)
        return self._call(self._built.function, *map(Encoded, arguments), module=module)

    def _call(
        self, function: str, *arguments: object, module: str = "submission", hidden: bool = False
    ) -> Outcome:
        budget, child = 2 * self._built.settings.cpu_seconds + 1, self._child(hidden)
        outcome = child.call(function, *arguments, module=module, cpu_seconds=budget)
        if outcome.ending is Ending.MEMORY or not child.alive:
            self._children.pop(hidden).close()
        return outcome


def _message(verdict: object, default: str) -> str | None:
    """Authors' rules return a message or `False` to object, and `None` or `True` not to."""
    if isinstance(verdict, str):
        return verdict or None
    return default if verdict is False else None
