"""An answer's text, from the file in which a learner saved it."""

from pathlib import Path

from grader.folder import Kind
from grader.text import decode

MAX_FILE_BYTES = 20 * 2**20
"""Roomy, because a notebook carries its pictures."""


def read(kind: Kind, name: str, data: bytes, function: str = "") -> str:
    """A notebook gives what `function` needs. Raises `ValueError`, in words for the learner."""
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"A file can be at most {MAX_FILE_BYTES // 2**20} MB.")
    if data.startswith(rb"{\rtf"):  # what TextEdit and WordPad save, whatever the file is called
        raise ValueError("This file is rich text (RTF). Save it as plain text.")
    if kind == Kind.CODE:
        from grader.code import read_source

        return read_source(name, data, function)
    return decode(data)


def read_path(kind: Kind, path: Path, function: str = "") -> str:
    with path.open("rb") as file:
        return read(kind, path.name, file.read(MAX_FILE_BYTES + 1), function)
