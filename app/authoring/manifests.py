"""Writing settings into a manifest, and keeping the comments and layout of all the rest."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from grader.folder import MANIFEST, BrokenExercise, Folder


def rewritten(folder: Folder, manifest: Mapping[str, Any]) -> bytes:
    """Raises `TypeError` or `ValueError` for what TOML cannot hold."""
    # A manifest that is broken, or laid out so that it cannot take the change, is written afresh.
    with suppress(BrokenExercise, TOMLKitError, ValueError):
        document = tomlkit.parse(folder.text(MANIFEST))
        _change_table(document, folder.manifest, manifest)
        if tomllib.loads(text := document.as_string()) == manifest:
            return text.encode()
    return tomlkit.dumps(manifest).encode()


def _change_table(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        before = old.get(key)
        if isinstance(before, dict) and isinstance(value, dict):
            _change_table(table[key], before, value)
        elif isinstance(table.get(key), AoT) and _are_tables(value):
            _change_tables(table[key], old[key], value)
        elif before != value or isinstance(before, bool) != isinstance(value, bool):
            table[key] = value


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and {type(each) for each in value} == {dict}


def _change_tables(tables: AoT, old: list[dict[str, Any]], new: list[dict[str, Any]]) -> None:
    """When one is taken out, its comments go with it, and the others' stay with theirs."""
    old = list(old)
    for place in reversed(range(len(old))):
        if len(old) > len(new) and old[place] not in new:
            del tables[place], old[place]
    for table, before, after in zip(tables, old, new, strict=False):
        _change_table(table, before, after)
    tables.extend(new[len(old) :])
