import os

import click

from grader.sandbox import Sandbox, SandboxFault, SandboxUnavailable
from grader.sandbox.probes import try_guards
from grader.sandbox.support import landlock_abi


@click.command()
def command() -> None:
    """Try each of the sandbox's guards."""
    failures = 0
    try:
        with Sandbox() as sandbox:
            for probe in try_guards(sandbox):
                failures += not probe.holds
                if probe.holds:
                    click.echo(f"{click.style('ok', fg='green')}      {probe.guard}")
                else:
                    click.echo(
                        f"{click.style('FAILED', fg='red')}  {probe.guard} ({probe.happened})"
                    )
    except (SandboxUnavailable, SandboxFault) as error:
        raise click.ClickException(str(error)) from error
    system = os.uname()
    click.echo(f"\nLinux {system.release} on {system.machine}, Landlock ABI {landlock_abi()}.")
    if failures:
        raise click.ClickException("Do not run other people's code on this machine.")
    click.echo("Landlock, seccomp and resource limits are all active.")
