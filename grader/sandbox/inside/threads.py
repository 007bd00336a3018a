"""A child cannot start threads, so work that is handed to one is done at once instead."""

import sys
import threading
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any


def run_inline() -> None:
    for name, method in (("start", lambda self: self.run()), ("join", lambda *_, **__: None)):
        setattr(threading.Thread, name, method)
    pools = sys.modules["concurrent.futures.thread"] = ModuleType("concurrent.futures.thread")
    vars(pools)["__getattr__"] = _pool


@cache
def _pool(name: str) -> type:
    """Made on demand, since `concurrent.futures` is slow to import."""
    if name != "ThreadPoolExecutor":
        raise AttributeError(name)
    from concurrent.futures import Executor, Future

    class ThreadPoolExecutor(Executor):
        def __init__(self, *args: object, **options: object) -> None:
            pass

        def submit(self, work: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
            future: Future[Any] = Future()
            try:
                future.set_result(work(*args, **options))
            except Exception as error:
                future.set_exception(error)
            return future

    return ThreadPoolExecutor
