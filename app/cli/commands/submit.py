import re
import sys
import time
import uuid
from pathlib import Path

import click

from app.cli import BadUsage, reports
from app.cli.options import NUMBER, json_option, server_option, token_option
from app.cli.progress import progress_line
from app.cli.remote import Remote
from grader import answers
from grader.folder import Kind


@click.command()
@click.argument("slug")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--assignment", type=NUMBER, help="Its number, as in its address. Omit it to practise."
)
@server_option
@token_option
@json_option
def command(
    slug: str, file: Path, assignment: int | None, server: str, token: str, as_json: bool
) -> None:
    """Submit a file to a server, and show the feedback.

    FILE is an answer to the exercise SLUG. Exits as `centroid grade` does.
    """
    if not re.fullmatch(r"[\w-]+", slug):
        raise BadUsage(f"“{slug}” cannot name an exercise. Give the name that is in its address.")
    remote, path = Remote(server, token), f"/exercises/{slug}"
    place = {} if assignment is None else {"assignment": assignment}
    where = "open to you for practice" if assignment is None else f"in your assignment {assignment}"
    task = remote.call(path, missing=f"No exercise named {slug} is {where}.", **place)
    try:
        text = answers.read_path(Kind(task["exercise"]["kind"]), file, task.get("function", ""))
    except ValueError as error:
        raise BadUsage(f"{file}: {error}") from error
    result = remote.call(f"{path}/submissions", {"text": text, "key": uuid.uuid4().hex, **place})
    with progress_line("Submitted.") as progress:
        while not result["report"]:
            progress(f"Number {result['position']} in the queue" if result["position"] else "", 0)
            time.sleep(0.2)
            result = remote.call(f"/submissions/{result['submission']['id']}")
    record = {"file": str(file), "exercise": slug, **result["report"]}
    reports.echo(record, as_json=as_json, in_full=True)
    sys.exit(reports.exit_status([record["verdict"]]))
