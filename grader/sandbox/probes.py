"""Tries each guard for real, on a file, a listener and a process that are made for the purpose."""

import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.sandbox.outcome import Limits, Outcome
from grader.sandbox.pool import Sandbox
from grader.sandbox.wire import Ending

LIMITS = Limits(cpu_seconds=0.5, memory_bytes=2**26, printed_bytes=2**20, idle_seconds=0.3)


@dataclass(frozen=True)
class Probe:
    guard: str
    holds: bool
    happened: str


def _refused(outcome: Outcome) -> bool:
    return outcome.error is not None and outcome.error.type == "PermissionError"


def _ends(ending: Ending) -> Callable[[Outcome], bool]:
    return lambda outcome: outcome.ending is ending


_ATTEMPTS: dict[str, tuple[str, Callable[[Outcome], bool]]] = {
    "Ordinary code runs": ("import numpy; numpy.linalg.inv(numpy.eye(3))", _ends(Ending.RETURNED)),
    "Files cannot be read": ("open(FILE).read()", _refused),
    "Folders cannot be listed": ("os.listdir(os.path.dirname(FILE))", _refused),
    "Files cannot be created": ("open(FILE + '.new', 'x')", _refused),
    "Files cannot be emptied": ("os.truncate(FILE, 0)", _refused),
    "Files' permissions cannot be changed": ("os.chmod(FILE, 0o400)", _refused),
    "Files cannot be deleted": ("os.remove(FILE)", _refused),
    "/proc cannot be read": ("open(f'/proc/{PID}/cmdline').read()", _refused),
    "Other packages cannot be imported": (
        "import msgspec",
        lambda outcome: outcome.error is not None and outcome.error.missing_module == "msgspec",
    ),
    "The network cannot be reached": (
        "import socket; socket.socket().connect(('127.0.0.1', PORT))",
        _refused,
    ),
    "Processes cannot be started": ("os.fork() or os._exit(0)", _refused),
    "Processes cannot be signalled": ("os.kill(PID, 0)", _refused),
    "Limits cannot be changed": (
        "import resource; resource.prlimit(0, resource.RLIMIT_CORE, (0, 0))",
        _refused,
    ),
    "An endless loop is stopped": ("while True: pass", _ends(Ending.TIMEOUT)),
    "A sleeper is stopped": ("import time; time.sleep(10)", _ends(Ending.TIMEOUT)),
    "Memory is limited": ("bytes(2**28)", _ends(Ending.MEMORY)),
    "Printing is limited": ("print('x' * 2**21)", _ends(Ending.OUTPUT_LIMIT)),
}


def try_guards(sandbox: Sandbox) -> Iterator[Probe]:
    waiting = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as bystander,
    ):
        file = Path(folder, "secret")
        file.write_text("secret")
        targets = str(file), listener.getsockname()[1], bystander.pid
        given = f"import os; FILE, PORT, PID = {targets!r}"
        for guard, (source, holds) in _ATTEMPTS.items():
            with sandbox.start((), LIMITS) as child:
                outcome = child.load(source, given=given)
            error = outcome.error
            happened = f"{error.type}: {error.message}" if error else outcome.ending.value
            yield Probe(guard, holds(outcome), happened)
