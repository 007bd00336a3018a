"""The course that ships with the program. Needs neither the web application nor a database."""

import hashlib
import os
import platform
import threading
from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec

import exercises
import grader
from app.settings import Settings
from grader import kinds
from grader.folder import MANIFEST, Folder, Kind
from grader.kinds import Runtime
from grader.sandbox import Sandbox

COURSE = Path(exercises.__file__).parent
REFERENCE = COURSE.parent / "reference"


def paths() -> dict[str, Path]:
    """Each bundled folder, by slug."""
    return _paths_below(COURSE)


@cache
def _paths_below(course: Path) -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(course.rglob(MANIFEST))}


@cache
def library() -> dict[str, str]:
    """The sources of `reference`, by module name."""
    sources = {}
    for file in sorted(REFERENCE.rglob("*.py")):
        name = ".".join(file.relative_to(REFERENCE.parent).with_suffix("").parts)
        sources[name.removesuffix(".__init__")] = file.read_text("utf-8")
    return sources


def runtime(settings: Settings, sandbox: Sandbox) -> Runtime:
    return Runtime(sandbox, library(), settings.model_folder)


@cache
def library_versions() -> str:
    """The releases on which computed inputs and expected values depend."""
    python = ".".join(platform.python_version_tuple()[:2])
    packages = (f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn"))
    return ", ".join([f"python {python}", *packages])


def fingerprint(folder: Folder) -> str:
    """Changes whenever building the folder could give another result."""
    return hashlib.sha256(folder.digest.encode() + _builder(folder.about.kind)).hexdigest()


@cache
def _builder(kind: Kind) -> bytes:
    """A digest of all the code that takes part in building a folder of this kind."""
    root = Path(grader.__file__).parent
    patterns = ("*.py", "checks/*.py", "sandbox/codec.py", f"{kind}/**/*.py")
    files = [file for pattern in patterns for file in root.glob(pattern)]
    parts = [[file.read_bytes() for file in sorted(files)], library(), library_versions()]
    return hashlib.sha256(msgspec.msgpack.encode(parts)).digest()


def build(folder: Folder, settings: Settings, runtime: Runtime) -> bytes:
    """`kinds.build`, kept on disk so that only the first use pays for it."""
    file = settings.cache / "built" / f"{folder.slug}.{fingerprint(folder)}"
    if file.exists():
        return file.read_bytes()
    built = kinds.build(folder, runtime)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    unfinished = file.with_name(f"{os.getpid()}.{threading.get_ident()}")
    unfinished.write_bytes(built)
    unfinished.replace(file)
    return built
