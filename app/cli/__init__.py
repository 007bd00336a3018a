"""The `centroid` command. Its subcommands are in `commands`, and what they share is beside it."""

import importlib
import os
import pkgutil
from typing import Any

import click

from app.cli import commands
from app.settings import BadSetting

# Our arrays are small, and BLAS's idle threads would take a core from the sandbox as it starts.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class BadUsage(click.ClickException):
    exit_code = 2


class Fault(click.ClickException):
    exit_code = 3


class Subcommands(click.Group):
    """Imports only the subcommand asked for: `grade` must not wait for Flask to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """What a user can put right is a message, with no traceback."""
        try:
            return super().invoke(ctx)
        except BadSetting as error:
            raise BadUsage(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly, as for `centroid list | head`
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            raise Fault(f"{error.strerror or error}{place}") from error


@click.group(cls=Subcommands)
@click.version_option(package_name="centroid-grader")
def main() -> None:
    """Grading and quizzes for numerical Python."""
