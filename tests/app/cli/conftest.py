import os
import subprocess

import pytest

from tests.fixtures.server import CENTROID


@pytest.fixture
def centroid(settings, tmp_path):
    """Runs the real command in a scratch folder. Keywords become CENTROID_* variables."""

    def centroid(*arguments, **variables):
        named = {f"CENTROID_{name.upper()}": str(value) for name, value in variables.items()}
        return subprocess.run(
            [CENTROID, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | named,
            capture_output=True,
            text=True,
        )

    return centroid
