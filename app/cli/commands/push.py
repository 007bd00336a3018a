import sys
import time
from pathlib import Path

import click
import msgspec

from app.authoring import folders
from app.cli import BadUsage
from app.cli.options import course_option, replace_option, server_option, token_option
from app.cli.progress import progress_line
from app.cli.remote import Refusal, Remote
from app.cli.reports import echo_findings
from grader.folder import BrokenExercise
from grader.kinds import Finding

ABOUT_ONE_FOLDER = {400, 409, 413}
"""Statuses for a folder that is unreadable, has unpublished edits, or is too large."""


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@course_option
@replace_option
@server_option
@token_option
def command(source: Path, course: int, replace: bool, server: str, token: str) -> None:
    """Publish exercises on a server.

    SOURCE is a folder or a zip. An exercise that has not changed keeps its version. Exits with 1
    if any is broken.
    """
    try:
        found = folders.read(source)
    except BrokenExercise as error:
        raise BadUsage(str(error)) from error
    remote, broken = Remote(server, token), False
    for folder in found:
        body = {"slug": folder.slug, "files": msgspec.to_builtins(folder.files), "replace": replace}
        try:
            missing = f"You have no course {course} on this server."
            reply = remote.call(f"/courses/{course}/exercises", body, missing=missing)
        except Refusal as refusal:
            if refusal.status not in ABOUT_ONE_FOLDER:
                raise
            echo_findings(folder.slug, [Finding(False, refusal.message)])
            broken = True
            continue
        with progress_line(folder.slug) as progress:
            while not reply["done"]:
                progress(reply["step"], reply["progress"])
                time.sleep(0.2)
                reply = remote.call(f"/publications/{reply['id']}")
        name = f"{reply['slug']}, version {reply['version']}" if reply["version"] else reply["slug"]
        echo_findings(name, msgspec.convert(reply["findings"], list[Finding]))
        broken |= reply["version"] is None
    sys.exit(1 if broken else 0)
