import sys
import time
from pathlib import Path

import click
import msgspec

from app.authoring import folders
from app.cli._common import course_option, progress_line, replace_option
from app.cli._remote import Refusal, Remote, remote_options
from app.cli._reports import echo_findings
from grader.folder import BrokenExercise
from grader.kinds import Finding


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@course_option
@replace_option
@remote_options
def command(source: Path, course: int, replace: bool, server: str, token: str) -> None:
    """Validate and publish the exercises in SOURCE, a folder or a zip, on a server.

    An exercise that has not changed keeps its version. Exits with 1 if any is broken.
    """
    try:
        found = folders.read(source)
    except BrokenExercise as error:
        raise Refusal(str(error)) from error
    remote, broken = Remote(server, token), False
    for folder in found:
        body = {"slug": folder.slug, "files": msgspec.to_builtins(folder.files), "replace": replace}
        reply = remote.call(f"/courses/{course}/exercises", body)
        with progress_line(folder.slug) as progress:
            while not reply["done"]:
                progress(reply["step"], reply["progress"])
                time.sleep(0.2)
                reply = remote.call(f"/publications/{reply['id']}")
        name = f"{reply['slug']}, version {reply['version']}" if reply["version"] else reply["slug"]
        echo_findings(name, msgspec.convert(reply["findings"], list[Finding]))
        broken |= reply["version"] is None
    sys.exit(1 if broken else 0)
