"""One confined process, as the host uses it."""

import marshal
import math
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from grader.sandbox import replies, wire
from grader.sandbox.channel import Channel, Reply
from grader.sandbox.codec import Encoded, TooLarge, encode
from grader.sandbox.meter import TICK, Meter
from grader.sandbox.outcome import SUBMISSION, Call, Limits, Outcome
from grader.sandbox.printing import Printing
from grader.sandbox.server import Fork
from grader.sandbox.support import SandboxFault
from grader.sandbox.wire import Ending

LAST_WORDS_SECONDS = 0.2
ENDLESS_PRINTING = 2**18
"""A call that prints this many bytes and never ends is a flood, however short its lines."""


class _Request(NamedTuple):
    message: tuple[Any, ...]
    module: str
    cpu_seconds: float | None
    parse: Callable[[bytes], Outcome]
    arguments: int = 0


class Child:
    """For one thread at a time.

    A timeout, flood or crash ends the child: `alive` turns false, and every later request ends
    the same way at once. Methods raise `SandboxFault` if the fork server dies under them.
    """

    def __init__(self, fork: Callable[[], Fork], limits: Limits) -> None:
        self.limits = limits
        self._new_fork = fork
        self._pending: deque[_Request] = deque()
        self._death: Outcome | None = None
        self._used = self._idle = 0.0
        self._fresh = True
        self._attach()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return self._death is None

    @property
    def pid(self) -> int:
        return self._fork.pid

    @property
    def cpu_seconds(self) -> float:
        """All that it had used at its last reply, measured from outside."""
        return self._used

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
        library = {key: _compiled(text, f"<library {key}>") for key, text in modules.items()}
        message = "load", name, source, given and _compiled(given, "<given names>"), library
        request = _Request(message, name, cpu_seconds, replies.loaded)
        fresh, self._fresh = self._fresh, False
        try:
            return self._ask(request)
        except SandboxFault:
            if not fresh:
                raise
        self._fork.release()
        self._used = self._idle = 0.0
        self._attach()
        return self._ask(request)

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
        continuing: bool = False,
        module: str = SUBMISSION,
        cpu_seconds: float | None = None,
    ) -> Outcome:
        """Call a function many times on fresh inputs, with `print` silenced, on one budget.

        Call `i` gets `Rng(seed + i)` for each `Rng(seed)` or, if `continuing`, the generator as
        the call before left it. The value is the list of results, in which equal ones are the same
        object. The first call that fails gives its outcome to the whole.
        """
        limit = self.limits.result_bytes
        message = "repeat", module, function, _encoded(args), limit, times, continuing
        parse = partial(replies.repeated, times=times, limit=limit)
        return self._ask(_Request(message, module, cpu_seconds, parse, len(args)))

    def close(self) -> None:
        self._death = self._death or Outcome(Ending.CRASHED, detail="closed")
        self._fork.release()

    def _attach(self) -> None:
        for last_try in (False, True):
            self._fork = self._new_fork()
            try:
                self._meter = Meter(self._fork, self.limits)
                break
            except OSError as error:
                self._fork.release()
                if last_try:
                    raise SandboxFault(f"A child could not be limited: {error}") from error
        self._channel = Channel(self._fork.channel, self.limits.result_bytes)
        self._printing = Printing(self._fork.printed, self.limits.kept_bytes)

    def _request(self, call: Call) -> _Request:
        message = "call", call.module, call.function, _encoded(call.args), self.limits.result_bytes
        return _Request(message, call.module, call.cpu_seconds, replies.returned, len(call.args))

    def _ask(self, request: _Request) -> Outcome:
        self._send([request])
        return self._receive()

    def _send(self, requests: list[_Request]) -> None:
        while self._pending:
            self._receive()
        self._fresh = False
        self._pending.extend(requests)
        if self.alive:
            for request in requests:
                self._channel.queue(marshal.dumps(request.message))
            self._channel.flush()

    def _receive(self) -> Outcome:
        request = self._pending.popleft()
        if self._death:
            return self._death
        try:
            return self._supervise(request)
        except OSError as error:
            raise SandboxFault(f"A child was lost: {error}") from error

    def _supervise(self, request: _Request) -> Outcome:
        budget = math.inf if request.cpu_seconds is None else request.cpu_seconds
        try:
            reply = self._await(min(self._used + budget, self.limits.cpu_seconds))
            if not isinstance(reply, Reply):
                return self._stop(request.module, *reply)
            outcome = self._outcome(request, reply)
        except ValueError:
            return self._stop(request.module, Ending.CRASHED, "malformed reply")
        if reply.printed > self.limits.printed_bytes:
            return self._end(Ending.OUTPUT_LIMIT, outcome)
        # In a batch the child runs ahead, so what the host has measured may be a later call's.
        certain = self._meter.charged if self._pending else self._used
        if reply.cpu_seconds > budget or certain > self.limits.cpu_seconds:
            return self._end(Ending.TIMEOUT, outcome)
        return outcome

    def _await(self, deadline: float) -> Reply | tuple[Ending, str]:
        """The next reply, or why there will be none."""
        self._meter.resume()
        overdue, nap = False, 0.0
        while not (reply := self._channel.reply()):
            if self._channel.ended:
                return Ending.CRASHED, ""
            self._idle += nap
            if overdue or self._idle > self.limits.idle_seconds:
                return Ending.TIMEOUT, "" if overdue else "idle"
            # The child is observed before the channel is read, so a late host never blames it.
            overdue, nap = self._meter.cpu_seconds() > deadline, self._meter.nap()
            if self._channel.exchange(0 if overdue or nap else TICK):
                overdue, nap = False, 0.0
        return reply

    def _outcome(self, request: _Request, reply: Reply) -> Outcome:
        parse = request.parse if reply.ending is Ending.RETURNED else None
        started = time.thread_time()
        try:
            content = parse(reply.body) if parse else replies.failure(reply.ending, reply.body)
        except TooLarge:
            content = Outcome(Ending.TOO_LARGE)
        # A forged reply can cost far more to read than it did to write.
        self._meter.charged += time.thread_time() - started
        self._used = self._meter.cpu_seconds()
        changed = range(request.arguments if reply.modified else 0)
        return replace(
            content,
            modified=tuple(position for position in changed if reply.modified >> position & 1),
            printed=self._printing.take(reply.printed),
            cpu_seconds=min(reply.cpu_seconds, self._used),
        )

    def _stop(self, module: str, ending: Ending, detail: str) -> Outcome:
        """End a child that has not answered, and find out where it was."""
        if not self._fork.server.alive:
            raise SandboxFault("The fork server died.")
        before, self._used = self._used, self._meter.cpu_seconds()
        self._interrupt()
        endless = ending is Ending.TIMEOUT and self._printing.unread > ENDLESS_PRINTING
        if endless or self._printing.size > self.limits.printed_bytes:
            ending = Ending.OUTPUT_LIMIT
        elif self._used > self.limits.cpu_seconds:
            ending = Ending.TIMEOUT
        printed, line, cause = self._printing.last_words(module)
        last = Outcome(ending, line=line, printed=printed, cpu_seconds=self._used - before)
        return self._end(ending, last, detail or cause)

    def _end(self, ending: Ending, last: Outcome, detail: str = "") -> Outcome:
        self._fork.release()
        self._death = Outcome(ending, detail=detail)
        return replace(
            self._death, line=last.line, printed=last.printed, cpu_seconds=last.cpu_seconds
        )

    def _interrupt(self) -> None:
        """Have the child print its stack and die, which works even in the middle of C code."""
        os.kill(self.pid, signal.SIGUSR1)
        deadline = time.monotonic() + LAST_WORDS_SECONDS
        while self._meter.state() != "Z" and time.monotonic() < deadline:
            time.sleep(TICK / 10)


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
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return filename, source
