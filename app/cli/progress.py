"""Showing how far long work has got."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from grader.kinds import Progress

LOG_SECONDS = 2


@contextmanager
def progress_line(label: str) -> Iterator[Progress]:
    """On a terminal, one line that is wiped at the end. Elsewhere, nothing."""

    def write(text: str) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r\033[K{text}", err=True, nl=False)

    try:
        yield lambda step, share: write(f"{label} {share:4.0%} {step[:40]}")
    finally:
        write("")


@contextmanager
def logged_progress(label: str) -> Iterator[Progress]:
    """The same on a terminal. In a log, a line now and then if the work is slow."""
    last = time.monotonic()

    def log(step: str, share: float) -> None:
        nonlocal last
        if time.monotonic() - last > LOG_SECONDS:
            last = time.monotonic()
            click.echo(f"{label} {share:4.0%} {step}", err=True)

    with progress_line(label) as show:
        yield show if sys.stderr.isatty() else log
