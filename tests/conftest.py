import functools
import os

import hypothesis
import pytest

from app.settings import Settings
from grader import kinds
from grader.folder import Folder

pytest_plugins = [
    f"tests.fixtures.{name}" for name in ("database", "web", "browser", "courses", "world")
]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    """A scratch data folder. The cache is the user's own, so models download only once."""
    os.environ["CENTROID_DATA"] = str(tmp_path_factory.mktemp("data"))
    return Settings.from_environment()


@pytest.fixture(scope="session")
def sandbox():
    from grader.sandbox import Sandbox

    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def runtime(settings, sandbox):
    from app import bundled

    return bundled.runtime(settings, sandbox)


@pytest.fixture(scope="session")
def built(settings, runtime):
    """Gives a bundled exercise's folder and its kind's `Built`, by slug."""
    from app import bundled

    @functools.cache
    def built(slug):
        folder = Folder.read(bundled.paths()[slug])
        return folder, kinds.load(folder.about.kind, bundled.build(folder, settings, runtime))

    return built
