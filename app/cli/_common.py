"""What several subcommands need."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.settings import BadSetting, Settings
from grader.kinds import Progress

course_option = click.option(
    "--course",
    type=click.IntRange(1, 2**31 - 1),
    required=True,
    help="The course's number, as in its address.",
)
replace_option = click.option(
    "--replace", is_flag=True, help="Replace unpublished edits made in the browser."
)


def read_settings() -> Settings:
    try:
        return Settings.from_environment()
    except BadSetting as error:
        raise click.UsageError(str(error)) from error


@contextmanager
def progress_line(label: str) -> Iterator[Progress]:
    """Shows progress on a terminal, in one line that is wiped at the end."""

    def write(text: str) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r\033[K{text}", err=True, nl=False)

    try:
        yield lambda step, share: write(f"{label} {share:4.0%} {step[:40]}")
    finally:
        write("")
