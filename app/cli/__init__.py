"""The `centroid` command. Each module here defines one subcommand, named `command`."""

import importlib
import pkgutil

import click


class Subcommands(click.Group):
    """Imports only the subcommand asked for: `grade` must not wait for Flask to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=Subcommands)
@click.version_option(package_name="centroid-grader")
def main() -> None:
    """Grading and quizzes for numerical Python."""
