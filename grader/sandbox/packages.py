"""The packages that an exercise can allow, and where their files are."""

from importlib.util import find_spec
from pathlib import Path

from grader.sandbox.support import SandboxUnavailable

# What each needs differs between releases, so whichever of these are installed are granted.
_DEPENDENCIES = {
    "numpy": (),
    "scipy": (),
    "sklearn": ("scipy", "joblib", "cloudpickle", "threadpoolctl", "narwhals"),
    "pandas": ("dateutil", "six", "pytz", "tzdata"),
}
_DISTRIBUTIONS = {"sklearn": "scikit_learn"}

PACKAGES = frozenset(_DEPENDENCIES)


def origins(packages: frozenset[str]) -> dict[str, str]:
    """The file of each package and of its dependencies, by module name."""
    if unknown := packages - PACKAGES:
        raise ValueError(f"The sandbox does not offer {', '.join(sorted(unknown))}.")
    names = {name for package in packages for name in (package, *_DEPENDENCIES[package])}
    found = {name: file for name in sorted(names) if (file := origin(name))}
    if missing := sorted(packages - found.keys()):
        wanted = " ".join(_DISTRIBUTIONS.get(name, name) for name in missing)
        raise SandboxUnavailable(
            f"This exercise needs a package that is not installed. Run `pip install {wanted}` "
            "in Centroid's environment."
        )
    return found


def origin(name: str) -> str | None:
    spec = find_spec(name)
    return spec.origin if spec else None


def readable(files: dict[str, str]) -> list[str]:
    """Each module's file or folder, and the shared libraries that its wheel puts beside it."""
    paths = []
    for name, file in files.items():
        path = Path(file).parent if file.endswith("__init__.py") else Path(file)
        paths += [path, path.with_name(f"{_DISTRIBUTIONS.get(name, name)}.libs")]
    return [str(path) for path in paths]
