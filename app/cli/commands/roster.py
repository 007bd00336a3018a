import json
from pathlib import Path

import click

from app.cli.options import json_option
from app.rosters.reading import read_roster
from grader.delimited import MAX_BYTES

FIELDS = ("first_name", "last_name", "email", "username", "student_id")


@click.group()
def command() -> None:
    """Work with class lists."""


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
def preview(file: Path, as_json: bool) -> None:
    """Show the people that FILE would import. Exits with 1 if any row is bad."""
    try:
        with file.open("rb") as opened:
            roster = read_roster(opened.read(MAX_BYTES + 1))
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    people = [{name: getattr(person, name) for name in FIELDS} for person in roster.people]
    for line in map(json.dumps, people) if as_json else _table(people):
        click.echo(line)
    for note in [] if as_json else roster.notes:
        click.echo(note, err=True)
    if roster.problems:
        raise click.ClickException("\n".join(["Some rows cannot be imported.", *roster.problems]))


def _table(people: list[dict[str, str | None]]) -> list[str]:
    rows = [list(FIELDS), *([value or "-" for value in person.values()] for person in people)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows]
