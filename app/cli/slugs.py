"""The exercise that a command line names."""

import difflib
from pathlib import Path

import click

from app import bundled
from grader.folder import MANIFEST, Folder


def folder_named(slug: str) -> Folder:
    """A bundled exercise, or else the one at that path. Raises `BrokenExercise`."""
    paths = bundled.paths()
    if slug not in paths and not Path(slug, MANIFEST).exists():
        close = difflib.get_close_matches(slug.lower(), paths, n=1)
        advice = f"Did you mean {close[0]}?" if close else "`centroid list` shows them all."
        raise click.UsageError(f"There is no exercise named {slug}. {advice}")
    return Folder.read(paths.get(slug, Path(slug)))
