"""Does once, in the server, what would otherwise cost every child its first milliseconds."""

import builtins
import ctypes
import faulthandler
import importlib
import importlib.util
import io
import os
import signal
import site
import sys
from typing import NoReturn

import numpy as np

from grader.sandbox.inside import threads

PRELOADED = {
    "numpy": (
        *("numpy.ma", "numpy.random", "numpy.typing"),
        *("__future__", "bisect", "copy", "dataclasses", "heapq", "random"),
    ),
    "scipy": ("scipy.cluster", "scipy.linalg", "scipy.spatial.distance", "scipy.stats"),
    "sklearn": (
        *("sklearn.cluster", "sklearn.datasets", "sklearn.decomposition", "sklearn.metrics"),
        *("sklearn.mixture", "sklearn.pipeline", "sklearn.preprocessing"),
    ),
    "pandas": ("pandas",),
}
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def prepare(packages: list[str]) -> None:
    os.cpu_count = os.process_cpu_count = lambda: 1
    threads.run_inline()
    for package in packages:
        for module in PRELOADED[package]:
            importlib.import_module(module)
    _defer_submodules()
    _allocate_buffers(packages)
    _keep_freed_memory()
    _set_up_interpreter()


def _defer_submodules() -> None:
    """Otherwise `from numpy import *` would load them all, even `f2py` and `testing`."""
    for name in sorted({*np.__all__} - vars(np).keys()):
        if (spec := importlib.util.find_spec(f"numpy.{name}")) and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, name, module)


def _allocate_buffers(packages: list[str]) -> None:
    """BLAS reserves its workspace on first use, and ends the process if a limit prevents it."""
    square = np.eye(128)
    np.linalg.solve(square @ square, square)
    if "scipy" in packages:
        sys.modules["scipy.linalg"].lu_factor(square)
    if "sklearn" in packages:
        # It also looks for thread pools in /proc, which a child cannot read.
        sys.modules["sklearn.cluster"].KMeans(2, n_init=1, random_state=0).fit(square)


def _keep_freed_memory() -> None:
    """Otherwise glibc returns each temporary array to the kernel, and faults in the next."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_MMAP_THRESHOLD, 32 * 2**20)
        mallopt(M_TRIM_THRESHOLD, 32 * 2**20)
        # NumPy asks for huge pages under a large array, and the advice outlasts it. A child's
        # temporaries then cost a fault for every 2 MB, and not for every 4 kB.
        np.empty(12 * 2**20, np.uint8)


def _set_up_interpreter() -> None:
    # One stream keeps the two in order, and flushing each line keeps it through a timeout.
    file = io.BufferedWriter(io.FileIO(1, "w", closefd=False))
    stream = io.TextIOWrapper(file, "utf-8", "replace", line_buffering=True)
    vars(sys).update(stdout=stream, stderr=stream, __stdout__=stream, __stderr__=stream)
    site.setquit()
    builtins.input = _no_input
    sys.breakpointhook = lambda *args, **kwargs: None
    signal.signal(signal.SIGUSR1, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    faulthandler.enable(2, all_threads=False)
    faulthandler.register(signal.SIGUSR1, 2, all_threads=False, chain=True)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() has nothing to read here: use the function's arguments")
