"""The fork server. It imports the packages once, then forks and ends children as it is told."""

import gc
import marshal
import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from grader.sandbox import wire
from grader.sandbox.inside.importing import Installed

REHEARSALS = 10
"""Python rewrites code during its first few runs. In a child, that would copy the pages."""


def main(numpy: str, landlock: str) -> None:
    gc.disable()
    installed = Installed.take_over({"numpy": numpy, "landlock": landlock})
    from grader.sandbox.inside import confinement, running, warming

    orders = socket.socket(fileno=0)
    setup = wire.Setup(*marshal.loads(orders.recv(2**17)))
    installed.origins = setup.origins
    warming.prepare(setup.packages)
    for _ in range(REHEARSALS):
        running.rehearse()
    guards = confinement.Guards(setup)
    _forget_ourselves()
    gc.freeze()
    # Otherwise a process that the host wakes often takes the host's core, and stalls it.
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

    def become_child(order: int, channel: int, printed: int) -> None:
        guards.apply(channel, printed)
        running.serve(guards.address_space, rehearsed=order == wire.FORK)

    _obey(orders, become_child)
    os._exit(0)


def _forget_ourselves() -> None:
    os.environ.clear()
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"
    sys.argv[:] = [""]
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] in ("grader", "landlock")]:
        del sys.modules[name]


def _obey(orders: socket.socket, become_child: Callable[[int, int, int], None]) -> None:
    """Returns when the host has gone, however it went."""
    dying: list[int] = []
    while True:
        message, descriptors, _, _ = socket.recv_fds(orders, wire.ORDER.size, 2)
        if not message:
            return
        (order,) = wire.ORDER.unpack(message)
        if order > 0:
            os.kill(order, signal.SIGKILL)
            dying.append(order)
        else:
            with suppress(OSError):  # the host sees the channel close, and other jobs carry on
                if os.fork() == 0:
                    _run(become_child, order, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        dying = [pid for pid in dying if not os.waitpid(pid, os.WNOHANG)[0]]


def _run(become_child: Callable[[int, int, int], None], *details: int) -> NoReturn:
    try:
        become_child(*details)
    except Exception as error:
        os.write(2, "".join(traceback.format_exception_only(error)).encode())
    finally:
        os._exit(1)
