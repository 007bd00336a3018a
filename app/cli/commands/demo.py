import click

from app import bundled, schema
from app.cli.database import explaining_failures, place_of, require_database
from app.cli.progress import logged_progress
from app.courses.invitations import reset_link
from app.demo import course
from app.factory import create_app
from app.settings import Settings
from grader.sandbox import Sandbox


@click.command()
@click.option(
    "--remove", is_flag=True, help="Delete it, its accounts and all that was added to it."
)
def command(remove: bool) -> None:
    """Make a sample course, and print links to sign in with."""
    settings = Settings.from_environment()
    if remove:
        require_database(settings)
    with explaining_failures(settings), create_app(settings).app_context():
        schema.migrate()
        if not remove:
            _show(settings)
        elif sample := course.find():
            course.remove(sample)
            click.echo("The sample course and its accounts are deleted.")
        else:
            click.echo(f"There is no sample course in {place_of(settings)}.")


def _show(settings: Settings) -> None:
    if not (sample := course.find()):
        with Sandbox() as sandbox, logged_progress("Making the sample course") as progress:
            sample = course.make(bundled.runtime(settings, sandbox), progress)
    click.echo(f"“{sample.course.title}” is in {place_of(settings)}.")
    click.echo("With `centroid serve` running, open a link and choose a password. Each works once.")
    for role, user in (("instructor", sample.instructor), ("learner", sample.learner)):
        click.echo(f"\nAs the sample {role}, {user.username}:")
        click.echo(f"  {reset_link(user)}?next=/courses/{sample.course_id}")
