"""The manual's commands run, and what it names exists."""

import os
import re
import subprocess
from pathlib import Path

import click
import pytest

from app.cli import main
from tests.fixtures.server import CENTROID

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Named one by one, because other pages' commands install software and set up services.
RUNNABLE = [ROOT / "docs" / name for name in ("api-and-cli.md", "authoring.md", "security.md")]


def for_each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


@for_each(RUNNABLE)
def test_commands_run(page, settings, tmp_path):
    environment = os.environ | {
        "PATH": f"{CENTROID.parent}:{os.environ['PATH']}",
        "CENTROID_DATA": str(tmp_path / "data"),
    }
    assert blocks(page, "sh")
    script = ["bash", "-ec", "".join(blocks(page, "sh"))]
    result = subprocess.run(script, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@for_each(PAGES)
def test_named_commands_and_options_exist(page):
    context = click.Context(main)
    for name, rest in re.findall(r"(?:^|`|bin/)centroid ([a-z]+)([^`\n]*)", page.read_text(), re.M):
        command = main.get_command(context, name)
        assert command, name
        if isinstance(command, click.Group):
            command = command.commands[rest.split()[0]]
        known = {flag for each in command.get_params(context) for flag in each.opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known, name


@for_each(PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:|/)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
