"""One confined process, as the host uses it."""

import marshal
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Self

from grader.sandbox import replies, wire
from grader.sandbox.codec import Encoded, TooLarge, encode
from grader.sandbox.meter import DEMOTE_AFTER
from grader.sandbox.outcome import SUBMISSION, Call, Limits, Outcome
from grader.sandbox.server import Fork
from grader.sandbox.supervisor import Request, Supervisor
from grader.sandbox.support import SandboxFault

REPLAY_BYTES = 16 * 2**20


class Child:
    """For one thread at a time.

    A timeout, flood or crash ends the child: `alive` turns false, and every later request ends
    the same way at once. If it is killed from outside, or its fork server dies, a new child repeats
    its requests so far and carries on. That is done once, for up to `REPLAY_BYTES`; otherwise
    `SandboxFault` is raised.
    """

    def __init__(self, fork: Callable[[], Fork], limits: Limits) -> None:
        self.limits = limits
        self.loaded: set[str] = set()
        """The names of its modules."""
        self._fork = fork
        self._answered: list[Request] = []
        self._replay_room = REPLAY_BYTES
        self._supervisor = self._attach()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return self._supervisor.death is None

    @property
    def pid(self) -> int:
        return self._supervisor.fork.pid

    @property
    def cpu_seconds(self) -> float:
        """All that it had used at its last reply, measured from outside."""
        return self._supervisor.used

    @property
    def worn(self) -> bool:
        """Whether it has used so much of any allowance that another job would notice."""
        supervisor = self._supervisor
        spent = (
            supervisor.used / DEMOTE_AFTER,
            supervisor.idle / self.limits.idle_seconds,
            supervisor.printing.size / self.limits.kept_bytes,
            1 - self._replay_room / REPLAY_BYTES,
        )
        return not self.alive or bool(supervisor.pending) or max(spent) > 0.5

    def rest(self) -> None:
        """From now on it does not count as work in hand."""
        self._supervisor.fork.server.overlook(self._supervisor.fork)

    def load(
        self,
        source: str,
        *,
        given: str = "",
        modules: Mapping[str, str] = MappingProxyType({}),
        name: str = SUBMISSION,
        cpu_seconds: float | None = None,
    ) -> Outcome:
        """Run `source` as the module `name`, which later loads can import.

        The public names of the source `given` are defined beforehand. `modules` are sources that
        can be imported from now on, by dotted name. Both must come from an author, not a learner.
        """
        self.loaded.add(name)
        library = {key: _compiled(text, f"<library {key}>") for key, text in modules.items()}
        message = "load", name, source, given and _compiled(given, "<given names>"), library
        return self._ask(Request(marshal.dumps(message), name, cpu_seconds, replies.loaded))

    def call(
        self,
        function: str,
        *args: object,
        module: str = SUBMISSION,
        cpu_seconds: float | None = None,
    ) -> Outcome:
        """Call a function on fresh copies of plain values, `Rng`s or `Encoded` values."""
        return self._ask(self._request(Call(function, args, module, cpu_seconds)))

    def calls(self, calls: Iterable[Call]) -> Iterator[Outcome]:
        """Send all the calls now, and give an outcome for each as it comes.

        The code can read ahead, so hidden inputs must not share a batch with visible ones.
        Outcomes that have not been read by the next request are awaited and dropped.
        """
        requests = [self._request(call) for call in calls]
        self._send(requests)
        return (self._receive() for _ in requests)

    def repeat(
        self,
        function: str,
        *args: object,
        times: int,
        module: str = SUBMISSION,
        cpu_seconds: float | None = None,
    ) -> Outcome:
        """Call a function many times on fresh inputs, with `print` silenced, on one budget.

        For each `Rng(seed)`, call `i` gets a new generator that depends on `seed + i` alone. The
        value is the list of results, in which equal ones are the same object. The first call that
        fails gives its outcome to the whole.
        """
        limit = self.limits.result_bytes
        message = "repeat", module, function, _encoded(args), limit, times
        parse = partial(replies.repeated, times=times, limit=limit)
        return self._ask(Request(marshal.dumps(message), module, cpu_seconds, parse, len(args)))

    def close(self) -> None:
        self._supervisor.close()

    def _attach(self) -> Supervisor:
        for _ in range(2):
            try:
                return Supervisor(self._fork(), self.limits)
            except OSError as error:  # most likely it was ready, but has died with its server
                cause = error
        raise SandboxFault(f"No child could be had: {cause}") from cause

    def _request(self, call: Call) -> Request:
        args = _encoded(call.args)
        limit = self.limits.result_bytes
        message = marshal.dumps(("call", call.module, call.function, args, limit, call.quiet))
        return Request(message, call.module, call.cpu_seconds, replies.returned, len(args))

    def _ask(self, request: Request) -> Outcome:
        self._send([request])
        return self._receive()

    def _send(self, requests: list[Request]) -> None:
        while self._supervisor.pending:
            self._receive()
        self._supervisor.send(requests)

    def _receive(self) -> Outcome:
        request = self._supervisor.pending[0]
        try:
            outcome = self._supervisor.receive()
        except OSError as error:
            if self._replay_room < 0:
                raise SandboxFault(f"A child was lost: {error}") from error
            self._replay()
            return self._receive()
        self._replay_room -= len(request.message)
        if self._replay_room >= 0:
            self._answered.append(request)
        return outcome

    def _replay(self) -> None:
        self._replay_room = -1
        unanswered = list(self._supervisor.pending)
        self._supervisor.close()
        self._supervisor = self._attach()
        for request in self._answered:
            self._ask(request)
        self._send(unanswered)


def _encoded(args: tuple[object, ...]) -> list[bytes]:
    if len(args) > wire.MAX_ARGUMENTS:
        raise TooLarge
    return [arg if isinstance(arg, Encoded) else encode(arg) for arg in args]


@lru_cache(maxsize=256)
def _compiled(source: str, filename: str) -> tuple[str, str | bytes]:
    """Compiling runs nothing. Source that fails is sent as it is, for the child to report."""
    try:
        code = compile(source, filename, "exec", dont_inherit=True, optimize=0)
        return filename, marshal.dumps(code)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return filename, source
