"""Untrusted code in a fresh sandbox child, and the judging of what it does on trials."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from enum import Enum, auto

from grader.checks import distribution
from grader.checks.distribution import Decision
from grader.checks.parts import Part, compare_part
from grader.code.author import Author
from grader.code.built import Built, Trial
from grader.code.failures import Failure, explain
from grader.code.sampling import Tally
from grader.code.source import normalised, unpasted
from grader.report import Verdict
from grader.sandbox import Call, Child, Encoded, Limits, Outcome, Rng, Sandbox, decode, encode

BATCH = 250
SMALL_BYTES = 2000
ENOUGH_FAILURES = 3
REPEATS = 20
QUICK_SECONDS = 0.01
_SMALL_ARGUMENT = 40
_REPEATABLE = Part(rtol=1e-9, atol=0, relative_to="largest")

_UNREPEATABLE = Failure(Verdict.WRONG, "Two calls with equal generators gave different results.")


class Flaw(Enum):
    NO_RESULT = auto()
    VALUE = auto()
    DISTRIBUTION = auto()
    MODIFIED_INPUT = auto()
    UNREPEATABLE = auto()


@dataclass(frozen=True)
class Result:
    trial: Trial
    outcome: Outcome
    flaw: Flaw | None = None
    failure: Failure | None = None
    tally: Tally | None = None

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.PASSED


def limits(built: Built) -> Limits:
    largest = max((len(trial.expected) for trial in built.cases + built.probes), default=0)
    return Limits(
        cpu_seconds=built.settings.total_seconds,
        memory_bytes=built.settings.memory_mb * 2**20,
        result_bytes=2**20 + 4 * largest,
    )


def repeatable(first: Outcome, second: Outcome) -> bool:
    if not (first.ok and second.ok):
        return first.ending is second.ending
    same = encode(first.value) == encode(second.value)
    return same or not compare_part(_REPEATABLE, second.value, first.value)


class Program(ExitStack):
    """Prints nothing on hidden trials, nor on any if it is `quiet`, since formatting is slow."""

    def __init__(self, built: Built, source: str, sandbox: Sandbox, quiet: bool = False) -> None:
        super().__init__()
        self.quiet = quiet
        self.built = built
        self.sandbox = sandbox
        self.source = normalised(source)
        self.author = self.enter_context(Author(built, sandbox))
        try:
            self.child, self.loaded = self._load()
            error = self.loaded.error
            if error and "SyntaxError" in error.bases and unpasted(self.source) != self.source:
                self.source = unpasted(self.source)
                self.child, self.loaded = self._load()
        except BaseException:
            self.close()
            raise

    def call(self, *arguments: object) -> Outcome:
        budget = self.built.settings.cpu_seconds
        return self.child.call(self.built.function, *arguments, cpu_seconds=budget)

    def examine(self, evidence: Sequence[Trial], draws: int = 0) -> list[Result]:
        """Runs the large probes, which take most of the time, only if the rest show too little."""
        small = sum(bool(trial.name) or trial.size <= SMALL_BYTES for trial in evidence)
        results = self.run(evidence[:small], draws)
        if sum(bool(result.flaw) for result in results) < ENOUGH_FAILURES:
            results += self.run(evidence[small:], draws)
        return results

    def run(self, trials: Sequence[Trial], draws: int = 0) -> list[Result]:
        return list(self.start(trials, draws))

    def start(self, trials: Sequence[Trial], draws: int = 0) -> Iterator[Result]:
        """Sets the child to work, and gives a result for each trial up to the one that ends it.

        A sampled trial is drawn from until its test decides, or else exactly `draws` times.
        """
        if not self.child.alive:
            return iter(())
        counts = [2 if _seeds(trial) else 1 for trial in trials]
        outcomes = self.child.calls(
            call
            for trial, n in zip(trials, counts, strict=True)
            for call in [self._request(trial)] * n
        )

        def results() -> Iterator[Result]:
            for trial, count in zip(trials, counts, strict=True):
                first = next(outcomes)
                yield self._judge(trial, first, next(outcomes) if count > 1 else first)
                if not self.child.alive:
                    break

        if max(counts, default=1) == 1:
            return results()
        # Drawing is a new request, which would drop the outcomes that are still to be read.
        return (self._sample(self._repeat(result), draws) for result in list(results()))

    def _request(self, trial: Trial) -> Call:
        budget = trial.cpu_seconds or self.built.settings.cpu_seconds
        arguments = tuple(map(Encoded, trial.arguments))
        quiet = self.quiet or trial.hidden
        return Call(self.built.function, arguments, cpu_seconds=budget, quiet=quiet)

    def _load(self) -> tuple[Child, Outcome]:
        built = self.built
        child = self.enter_context(self.sandbox.start(built.settings.packages, limits(built)))
        budget = built.settings.cpu_seconds
        return child, child.load(self.source, given=built.given, cpu_seconds=budget)

    def _judge(self, trial: Trial, outcome: Outcome, again: Outcome) -> Result:
        def wrong(flaw: Flaw, message: str) -> Result:
            return Result(trial, outcome, flaw, Failure(Verdict.WRONG, message))

        if trial.raises:
            if outcome.ok:
                return wrong(Flaw.VALUE, f"This input must raise `{trial.raises}`.")
            if not (outcome.error and trial.raises in outcome.error.bases):
                return self._no_result(trial, outcome)
        elif not (outcome.ok and again.ok):
            return self._no_result(trial, again if outcome.ok else outcome)
        elif outcome.value is None and trial.value is not None:
            return wrong(Flaw.VALUE, "Your function returned `None`.")
        elif problem := self.author.objection(trial, outcome.value):
            return wrong(Flaw.VALUE, problem)
        if outcome.modified and not self.built.settings.inputs_may_change:
            name = self.built.parameters[outcome.modified[0]]
            return wrong(Flaw.MODIFIED_INPUT, f"Your function changed its argument `{name}`.")
        if again is not outcome and not repeatable(outcome, again):
            return Result(trial, outcome, Flaw.UNREPEATABLE, _UNREPEATABLE)
        return Result(trial, outcome)

    def _no_result(self, trial: Trial, outcome: Outcome) -> Result:
        return Result(trial, outcome, Flaw.NO_RESULT, explain(outcome, self.built, self.source))

    def _repeat(self, result: Result) -> Result:
        """Where few results are possible, two calls can agree by luck. So a quick one gets more."""
        trial, is_quick = result.trial, result.outcome.cpu_seconds < QUICK_SECONDS
        if result.flaw or trial.hidden or not (trial.name and is_quick and _seeds(trial)):
            return result
        if repeatable(self.draw(trial, REPEATS), self.draw(trial, REPEATS)):
            return result
        return replace(result, flaw=Flaw.UNREPEATABLE, failure=_UNREPEATABLE)

    def _sample(self, result: Result, draws: int) -> Result:
        trial = result.trial
        if not trial.chances or (result.flaw and not (draws and result.flaw is Flaw.VALUE)):
            return result
        risk = distribution.FALSE_REJECTION / max(1, sum(bool(c.chances) for c in self.built.cases))
        tally, decision = Tally(), Decision.CONTINUE
        while tally.total < draws if draws else decision is Decision.CONTINUE:
            outcome = self.draw(trial, draws or BATCH, start=tally.total)
            if not outcome.ok:
                return self._no_result(trial, outcome)
            tally.add(outcome.value)
            decision = distribution.decide(*tally.against(trial.chances), risk)
        if result.flaw or decision is not Decision.REJECT:
            return replace(result, tally=tally)
        message = f"In {tally.total:,} calls, the results did not come up as often as they should."
        failure = Failure(Verdict.WRONG, message)
        return Result(trial, result.outcome, Flaw.DISTRIBUTION, failure, tally)

    def draw(self, trial: Trial, times: int, start: int = 0) -> Outcome:
        """Each call has a seed of its own, which no other trial uses."""
        arguments: list[object] = [Encoded(argument) for argument in trial.arguments]
        for position, seed in _seeds(trial).items():
            arguments[position] = Rng((seed << 32) + start)
        budget = trial.cpu_seconds or self.built.settings.cpu_seconds
        return self.child.repeat(self.built.function, *arguments, times=times, cpu_seconds=budget)


def _seeds(trial: Trial) -> dict[int, int]:
    small = {i: decode(a) for i, a in enumerate(trial.arguments) if len(a) < _SMALL_ARGUMENT}
    return {position: value.seed for position, value in small.items() if isinstance(value, Rng)}
