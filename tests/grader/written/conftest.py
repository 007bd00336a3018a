import dataclasses

import pytest

from grader import written
from grader.folder import Folder
from tests.needs import unavailable


@pytest.fixture(scope="session")
def marking(runtime):
    """A runtime whose models are ready."""
    try:
        written.prepare(runtime.models, lambda step, share: None)
    except written.ModelUnavailable as error:
        unavailable(str(error))
    return runtime


@pytest.fixture
def modelless(runtime, tmp_path):
    """A runtime whose models folder cannot be made."""
    (tmp_path / "file").touch()
    return dataclasses.replace(runtime, models=tmp_path / "file" / "models")


@pytest.fixture
def question(runtime):
    """Builds a question from the body of its `[written]` table."""

    def question(table, prompt="Why?"):
        manifest = f'kind = "written"\ntitle = "A question"\n[written]\n{table}'
        files = {"exercise.toml": manifest.encode(), "statement.md": prompt.encode()}
        return written.build(Folder("question", files), runtime)

    return question
