"""A confined child's life: it loads code and calls it, as the host asks."""

import builtins
import gc
import marshal
import mmap
import os
import random
import select
import sys
import time
from array import array
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import default_rng

from grader.sandbox import wire
from grader.sandbox.codec import Rng, TooLarge, Unsupported, decode, encode
from grader.sandbox.inside import errors, rehearsal, seeding
from grader.sandbox.inside.confinement import CHANNEL
from grader.sandbox.inside.importing import Library, Source, code_of
from grader.sandbox.wire import Ending

GLOBAL_SEED = 20_240_229
RECURSION_LIMIT = 6000
"""Python's own 1,000 would fail a right solution that recurses once for each row."""
REHEARSAL_DELAY = 0.02
"""A child is forked as a job ends, when that job's feedback still needs the cores."""
_CHANGEABLE = (np.ndarray, list, tuple, dict, set)
_print = print
_reserve = mmap.mmap(-1, 4 * 2**20, mmap.MAP_PRIVATE)
"""Given up when memory runs out, to make room for saying so."""


class Missing(Exception):
    """The module has no such function."""


def serve(address_space: int, rehearsed: bool) -> None:
    runner = Runner()
    stdout = sys.stdout
    # Once for the child, not for each call: code that draws from these must not look repeatable.
    random.seed(GLOBAL_SEED)
    np.random.seed(GLOBAL_SEED)
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.enable()
    with open(CHANNEL, "rb", closefd=False) as requests:
        os.write(CHANNEL, wire.READY.pack(os.getpid(), address_space))
        if rehearsed and not select.select([CHANNEL], [], [], REHEARSAL_DELAY)[0]:
            rehearse()
        while head := requests.read(wire.LENGTH.size):
            request = marshal.loads(requests.read(*wire.LENGTH.unpack(head)))
            ending, body = runner.answer(*request)
            with suppress(OSError, ValueError):
                stdout.flush()
            facts = wire.ENDINGS.index(ending), runner.nanoseconds, _printed(), runner.modified
            _send(wire.REPLY.pack(len(body), *facts) + body)


def rehearse() -> None:
    runner = Runner()
    for request in rehearsal.REQUESTS:
        if runner.answer(*marshal.loads(request))[0] is not Ending.RETURNED:
            raise RuntimeError("The rehearsal failed.")
    del sys.modules["rehearsal"], sys.modules["_given"]


def _printed() -> int:
    try:
        return os.lseek(2, 0, os.SEEK_CUR)
    except OSError:
        return 0


def _send(reply: bytes) -> None:
    rest = memoryview(reply)
    while rest:
        rest = rest[os.write(CHANNEL, rest) :]


class Runner:
    def __init__(self) -> None:
        self.modules: dict[str, ModuleType] = {}
        self.library = Library()
        self.clock = time.thread_time_ns
        self.nanoseconds = 0
        self.modified = 0

    def answer(self, action: str, module: str, *details: Any) -> tuple[Ending, bytes]:
        self.nanoseconds = self.modified = 0
        try:
            return Ending.RETURNED, getattr(self, action)(module, *details)
        except Missing:
            return Ending.MISSING, self.defined(module)
        except Unsupported as error:
            return Ending.UNSUPPORTED, encode(errors.clipped(error))
        except TooLarge:
            return Ending.TOO_LARGE, encode("")
        except BaseException as error:
            if isinstance(error, MemoryError):
                _reserve.close()
            return errors.ending(error), encode(errors.describe(error, wire.filename(module)))

    def load(self, name: str, text: str, given: Source | None, library: dict[str, Source]) -> bytes:
        if library:
            self.library.sources |= library
            if self.library not in sys.meta_path:
                sys.meta_path.insert(0, self.library)
        module = self.modules[name] = sys.modules[name] = ModuleType(name)
        if given:
            helpers = sys.modules["_given"] = ModuleType("_given")
            exec(code_of(given), vars(helpers))
            vars(module).update((k, v) for k, v in vars(helpers).items() if not k.startswith("_"))
        self.timed(lambda: exec(code_of((wire.filename(name), text)), vars(module)), [])
        return self.defined(name)

    def call(self, module: str, name: str, encoded: list[bytes], limit: int, quiet: bool) -> bytes:
        function = self.function(module, name)
        args = [decode(data, default_rng) for data in encoded]
        builtins.print = _print_to_files_only if quiet else _print
        try:
            return encode(self.timed(function, args), limit)
        finally:
            self.note_changes(args, encoded)

    def repeat(self, module: str, name: str, encoded: list[bytes], limit: int, times: int) -> bytes:
        function = self.function(module, name)
        makers = [_maker(data) for data in encoded]
        distinct: dict[bytes, int] = {}
        order = array("I")
        room = limit
        builtins.print = _print_to_files_only
        started = self.clock()
        try:
            for index in range(times):
                args = [make(index) for make in makers]
                result = encode(function(*args), room)
                room -= len(result)
                order.append(distinct.setdefault(result, len(distinct)))
                if index == 0:
                    self.note_changes(args, encoded)
        finally:
            self.nanoseconds = self.clock() - started
        return encode(([bytes(result) for result in distinct], order.tobytes()), limit)

    def timed(self, function: Callable[..., object], args: list[Any]) -> object:
        started = self.clock()
        try:
            return function(*args)
        finally:
            self.nanoseconds = self.clock() - started

    def function(self, module: str, name: str) -> Any:
        found = getattr(self.modules.get(module), name, None)
        if not callable(found):
            raise Missing
        return found

    def defined(self, module: str) -> bytes:
        namespace = vars(self.modules[module]) if module in self.modules else {}
        names = [
            errors.clipped(name)
            for name, value in list(namespace.items())
            if callable(value) and getattr(value, "__module__", None) == module
        ]
        return encode(names[: errors.MAX_NAMES])

    def note_changes(self, args: list[Any], encoded: list[bytes]) -> None:
        for position, (arg, before) in enumerate(zip(args, encoded, strict=True)):
            if isinstance(arg, _CHANGEABLE) and _has_changed(arg, before):
                self.modified |= 1 << position


def _has_changed(arg: object, before: bytes) -> bool:
    """An argument that holds a generator is meant to change."""
    try:
        now = encode(arg)
    except Unsupported, TooLarge:
        now = None
    if now == before:
        return False
    seeds: list[int] = []
    # Encoded again, because the host may have ordered a set differently.
    return now != encode(decode(before, seeds.append)) and not seeds


def _maker(data: bytes) -> Callable[[int], object]:
    """Gives an argument for each numbered call, as cheaply as its type allows."""
    value = decode(data)
    if isinstance(value, Rng):
        return lambda index: seeding.generator(value.seed + index)
    if isinstance(value, np.ndarray):
        return lambda _: value.copy("K")
    if isinstance(value, _CHANGEABLE):
        return lambda index: decode(data, lambda seed: seeding.generator(seed + index))
    return lambda _: value


def _print_to_files_only(*values: object, file: Any = None, **options: Any) -> None:
    """Formatting arrays that nobody will see would cost more than the calls themselves."""
    if (file or sys.stdout) is not sys.__stdout__:
        _print(*values, file=file, **options)
