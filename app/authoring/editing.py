"""A folder as the browser's editor sees it, and the editor's changes to it."""

import json
from typing import Any

import msgspec

from app.authoring.manifests import rewritten
from app.diffs import changed_lines
from app.errors import Refused
from grader.folder import MANIFEST, BrokenExercise, Folder
from grader.text import decode

TEXT_ENDINGS = (".md", ".py", ".toml", ".txt")
MAX_EDITABLE_BYTES = 500_000


class Changes(msgspec.Struct):
    """Only what was touched, so that every other file stays the same to the byte."""

    revision: int
    manifest: dict[str, Any] | None = None
    texts: dict[str, str] = {}
    uploads: dict[str, bytes] = {}
    removed: list[str] = []


def apply(folder: Folder, changes: Changes) -> Folder:
    files = folder.files | changes.uploads | {k: text.encode() for k, text in changes.texts.items()}
    if changes.manifest is not None:
        try:
            files[MANIFEST] = rewritten(folder, changes.manifest)
        except (TypeError, ValueError, RecursionError) as error:
            raise Refused(f"These settings cannot be written to {MANIFEST}.") from error
    removed = set(changes.removed) - {MANIFEST}
    return Folder(folder.slug, {name: data for name, data in files.items() if name not in removed})


def state_of(folder: Folder) -> dict[str, Any]:
    """`manifest` is `None`, and `problem` says why, when the forms cannot show it."""
    state = {
        "texts": {name: text for name in folder.files if (text := _text(folder, name)) is not None},
        "sizes": {name: len(data) for name, data in folder.files.items()},
    }
    try:
        json.dumps(folder.manifest, allow_nan=False)
    except (BrokenExercise, TypeError, ValueError) as error:
        return {**state, "manifest": None, "problem": str(error)}
    return {**state, "manifest": folder.manifest}


def differences(before: Folder | None, after: Folder) -> dict[str, list[str] | None]:
    """The changed lines of each file that differs. A file that is not text has `None`."""
    old = before or Folder(after.slug, {})
    found: dict[str, list[str] | None] = {}
    for name in sorted(old.files.keys() | after.files.keys()):
        if old.files.get(name) != after.files.get(name):
            was, is_now = _text(old, name), _text(after, name)
            found[name] = None if was is None or is_now is None else changed_lines(was, is_now)
    return found


def _text(folder: Folder, name: str) -> str | None:
    data = folder.files.get(name, b"")
    if not name.endswith(TEXT_ENDINGS) or len(data) > MAX_EDITABLE_BYTES:
        return None
    try:
        return decode(data)
    except ValueError:
        return None
