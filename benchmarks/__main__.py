"""Measures Centroid against its targets, and prints the table of docs/performance.md."""

import importlib
import os
import platform
import re
import signal
import sys
import tempfile
import time
from pathlib import Path

import click

from app import bundled
from app.settings import CORES
from benchmarks.table import HEAD

PARTS = ("peers", "core", "feedback", "burst", "commands", "sizes", "memory", "throughput")


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{CORES} cores of {model[1] if model else platform.machine()}, {memory:.0f} GB, "
        f"Linux {platform.release().partition('-')[0]}, {bundled.library_versions()}. "
        f"The load average beforehand was {os.getloadavg()[0]:.1f}."
    )


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers are stopped
    # Every contestant gets one BLAS thread, as the sandbox does. No server gets the user's data.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for name in [name for name in os.environ if name.startswith("CENTROID_")]:
        del os.environ[name]
    print(f"{hardware()}\n\n{HEAD}", flush=True)
    for part in parts or PARTS:
        started = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="centroid-benchmark-") as folder:
            for row in importlib.import_module(f"benchmarks.{part}").measure(Path(folder)):
                print(row, flush=True)
        if not sys.stdout.isatty():
            click.echo(f"{part} took {time.monotonic() - started:.0f} s", err=True)


main()
