"""Sees a child's requests through, and ends it when it breaks a limit."""

import math
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from grader.sandbox import replies
from grader.sandbox.channel import Channel, Reply
from grader.sandbox.codec import TooLarge
from grader.sandbox.meter import TICK, Meter
from grader.sandbox.outcome import Limits, Outcome
from grader.sandbox.printing import Printing
from grader.sandbox.server import Fork
from grader.sandbox.wire import Ending

LAST_WORDS_SECONDS = 0.2
ENDLESS_PRINTING = 2**18
"""A call that prints this many bytes and never ends is a flood, however short its lines."""


class Request(NamedTuple):
    message: bytes
    module: str
    cpu_seconds: float | None
    parse: Callable[[bytes], replies.Content]
    arguments: int = 0


class Supervisor:
    """Raises `OSError` if the child is lost through no fault of its own."""

    def __init__(self, fork: Fork, limits: Limits) -> None:
        self.fork = fork
        self.limits = limits
        self.pending: deque[Request] = deque()
        self.death: Outcome | None = None
        self.used = 0.0
        self.idle = 0.0
        self._channel = Channel(fork.channel, limits.result_bytes)
        self.printing = Printing(fork.printed, limits.kept_bytes)
        try:
            self._meter = Meter(fork, limits)
        except OSError:
            fork.release()
            raise

    def send(self, requests: Iterable[Request]) -> None:
        for request in requests:
            self.pending.append(request)
            self._channel.queue(request.message)
        if not self.death:
            self._channel.flush()

    def receive(self) -> Outcome:
        """The outcome of the oldest pending request."""
        outcome = self.death or self._supervise(self.pending[0])
        self.pending.popleft()
        return outcome

    def close(self) -> None:
        self.death = self.death or Outcome(Ending.CRASHED, detail="closed")
        self.fork.release()

    def _supervise(self, request: Request) -> Outcome:
        budget = math.inf if request.cpu_seconds is None else request.cpu_seconds
        try:
            reply = self._await(min(self.used + budget, self.limits.cpu_seconds))
            if not isinstance(reply, Reply):
                return self._stop(request.module, *reply)
            outcome = self._outcome(request, reply)
        except ValueError:
            return self._stop(request.module, Ending.CRASHED, "malformed reply")
        if reply.printed > self.limits.printed_bytes:
            return self._end(Ending.OUTPUT_LIMIT, outcome)
        # In a batch the child runs ahead, so what the host has measured may be a later call's.
        certain = self._meter.charged if len(self.pending) > 1 else self.used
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
            self.idle += nap
            if overdue or self.idle > self.limits.idle_seconds:
                return Ending.TIMEOUT, "" if overdue else "idle"
            # The child is observed before the channel is read, so a late host never blames it.
            overdue, nap = self._meter.cpu_seconds() > deadline, self._meter.nap()
            if self._channel.exchange(0 if overdue or nap else TICK):
                overdue, nap = False, 0.0
        return reply

    def _outcome(self, request: Request, reply: Reply) -> Outcome:
        parse = request.parse if reply.ending is Ending.RETURNED else None
        started = time.thread_time()
        try:
            content = parse(reply.body) if parse else replies.failure(reply.ending, reply.body)
        except TooLarge:
            content = {"ending": Ending.TOO_LARGE}
        # A forged reply can cost far more to read than it did to write.
        self._meter.charged += time.thread_time() - started
        self.used = self._meter.cpu_seconds()
        changed = range(request.arguments if reply.modified else 0)
        return Outcome(
            **content,
            modified=tuple(position for position in changed if reply.modified >> position & 1),
            printed=self.printing.take(reply.printed),
            cpu_seconds=min(reply.cpu_seconds, self.used),
        )

    def _stop(self, module: str, ending: Ending, detail: str) -> Outcome:
        """End a child that has not answered, and find out where it was."""
        if not self.fork.server.alive:
            raise ChildProcessError("The fork server died.")
        before, self.used = self.used, self._meter.cpu_seconds()
        if self._meter.was_killed() and self.used <= self.limits.cpu_seconds:
            raise ChildProcessError(
                "The child was killed from outside, perhaps for lack of memory."
            )
        self._interrupt()
        endless = ending is Ending.TIMEOUT and self.printing.unread > ENDLESS_PRINTING
        if endless or self.printing.size > self.limits.printed_bytes:
            ending = Ending.OUTPUT_LIMIT
        elif self.used > self.limits.cpu_seconds:
            ending = Ending.TIMEOUT
        printed, line, cause = self.printing.last_words(module)
        last = Outcome(ending, line=line, printed=printed, cpu_seconds=self.used - before)
        return self._end(ending, last, detail or cause)

    def _end(self, ending: Ending, last: Outcome, detail: str = "") -> Outcome:
        self.fork.release()
        self.death = Outcome(ending, detail=detail)
        return replace(
            self.death, line=last.line, printed=last.printed, cpu_seconds=last.cpu_seconds
        )

    def _interrupt(self) -> None:
        """Have the child print its stack and die, which works even in the middle of C code."""
        os.kill(self.fork.pid, signal.SIGUSR1)
        deadline = time.monotonic() + LAST_WORDS_SECONDS
        while self._meter.state() != "Z" and time.monotonic() < deadline:
            time.sleep(TICK / 10)
