"""The manual's commands run, its examples work, and what it names exists."""

import ast
import importlib.util
import os
import re
import subprocess
from pathlib import Path

import click
import pytest

from app import current
from app.cli import main
from app.settings import Settings
from app.tokens import tokens
from grader import kinds
from grader.folder import Folder
from grader.quiz.numbers import read_number
from tests.fixtures.daemons import program
from tests.fixtures.server import CENTROID, environment

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]

HARMLESS = {"centroid", "curl", "echo"}
# These change the machine or take minutes, so their blocks are checked and never run.
HEAVY = {"apt-get", "cp", "docker", "install", "journalctl", "make", "systemctl", "systemd-run"}
HEAVY |= {"useradd", "python", "python3.14", ".venv/bin/python", "~/centroid/bin/centroid"}
NEEDING_A_SERVER = re.compile(r"curl|centroid (submit|push|export|import|backup)")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def programs_in(block):
    lines = re.sub(r"<<END.*?^END|\\\n", "", block, flags=re.M | re.S).splitlines()
    return {word for line in lines for word in re.sub(r"^(\w+=\S* )+", "", line).split()[:1]}


def script_of(page):
    return "".join(block for block in blocks(page, "sh") if programs_in(block) <= HARMLESS)


def for_each(pages):
    return pytest.mark.parametrize("page", list(pages), ids=lambda page: page.name)


def assert_runs(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture
def server(live, install, instructor):
    """The variables of somebody who teaches course 1, on the server's own host."""
    install("sqdist")
    return {
        "CENTROID_DATABASE_URL": current.settings().database_url,
        "CENTROID_SERVER": live,
        "CENTROID_TOKEN": tokens.issue(instructor.user, "The manual"),
    }


@for_each(filter(script_of, PAGES))
def test_commands_run(page, request, tmp_path):
    script = script_of(page)
    variables = request.getfixturevalue("server") if NEEDING_A_SERVER.search(script) else {}
    path = f"{CENTROID.parent}:{os.environ['PATH']}"
    assert_runs(
        "bash", "-ec", script, cwd=tmp_path, env=environment(tmp_path, PATH=path, **variables)
    )


@for_each(page for page in PAGES if blocks(page, "sh"))
def test_commands_that_are_not_run_are_well_formed(page):
    for block in blocks(page, "sh"):
        assert programs_in(block) <= HARMLESS | HEAVY
        assert_runs("bash", "-n", input=block)
        for target in re.findall(r"^make (\w+)", block, re.M):
            assert_runs(program("make"), "--dry-run", target, cwd=ROOT)


def test_the_units_are_valid(tmp_path):
    for unit in (ROOT / "deploy").glob("*.service"):
        text = unit.read_text().replace("/opt/centroid/bin/centroid", str(CENTROID))
        (tmp_path / unit.name).write_text(text)
    result = assert_runs(program("systemd-analyze"), "verify", *tmp_path.glob("*.service"))
    assert "centroid" not in result.stderr  # an unknown key is only a warning


def test_the_settings_that_are_shown_are_accepted(monkeypatch):
    shown = re.findall(r"^(CENTROID_\w+)=(\S+)$", (DOCS / "deployment.md").read_text(), re.M)
    for name, value in shown:
        monkeypatch.setenv(name, value)
    settings = Settings.from_environment()
    assert settings.database_url and settings.broker_url
    assert not (settings.allows_guests or settings.allows_registration)


@for_each(page for page in PAGES if blocks(page, "toml"))
def test_example_exercises_build(page, runtime):
    """A page's first Python is the solution, or the values, that its manifests rely on."""
    sources = blocks(page, "python")
    assert all(ast.parse(source).body for source in sources)
    files = dict.fromkeys(["solution.py", "values.py"], "".join(sources[:1]))
    files |= dict.fromkeys(["statement.md", "explanation.md"], "Some text.")
    for manifest in blocks(page, "toml"):
        texts = files | {"exercise.toml": manifest}
        folder = Folder("example", {name: text.encode() for name, text in texts.items()})
        assert kinds.load(folder.about.kind, kinds.build(folder, runtime))


def test_numbers_are_read_as_the_table_says():
    table = (DOCS / "reference/quizzes-and-lessons.md").read_text().partition("| typed |")[2]
    rows = re.findall(r"^\| (`.*`) \| ([\d.]+)(.*)", table.partition("\n\n")[0], re.M)
    assert len(rows) > 5
    for spellings, value, remark in rows:
        unit = "".join(re.findall(r"if the `unit` is `(.*?)`", remark))
        for typed in re.findall(r"`(.*?)`", spellings):
            assert read_number(typed, unit) == pytest.approx(float(value), abs=1e-3)


def test_the_api_has_the_requests_that_are_listed_and_no_others(app):
    listed = re.findall(r"`(GET|POST) (/[^`?]*)", (DOCS / "api-and-cli.md").read_text())
    assert {(method, re.sub(r"{\w+}", "*", path)) for method, path in listed} == {
        (method, re.sub(r"<.*?>", "*", rule.rule.removeprefix("/api/v1")))
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if rule.endpoint.startswith("api.")
    }


@for_each(PAGES)
def test_named_files_and_modules_exist(page):
    text = page.read_text()
    for path in re.findall(r"[` ]((?:app|benchmarks|deploy|grader|tests)/[\w./-]*)[` ]", text):
        assert (ROOT / path).exists(), path
    for module in re.findall(r"python -m ([\w.]+\w)", text):
        assert importlib.util.find_spec(module), module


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
