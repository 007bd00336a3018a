"""Finds modules without listing the folders that a child may not read."""

import marshal
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Self

STANDARD_LIBRARY = Path(str(sys.modules["encodings"].__file__)).parents[1]

Source = tuple[str, str | bytes]
"""A file name, with the text or its marshalled code."""


def code_of(source: Source) -> CodeType:
    filename, content = source
    if isinstance(content, str):
        return compile(content, filename, "exec", dont_inherit=True)
    code: CodeType = marshal.loads(content)
    return code


class Installed:
    """The allowed packages and the standard library, whose folder can hold `site-packages`."""

    def __init__(self, origins: dict[str, str]) -> None:
        self.origins = origins

    @classmethod
    def take_over(cls, origins: dict[str, str]) -> Self:
        sys.path[:] = [entry for entry in sys.path if entry.endswith("lib-dynload")]
        sys.meta_path.append(finder := cls(origins))
        return finder

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in self.origins:
            return spec_from_file_location(name, self.origins[name])
        if path is None:
            for file in (STANDARD_LIBRARY / f"{name}.py", STANDARD_LIBRARY / name / "__init__.py"):
                if file.is_file():
                    return spec_from_file_location(name, file)
        return None


class Library:
    """Modules that the host has sent. Their parent packages need not be among them."""

    def __init__(self) -> None:
        self.sources: dict[str, Source] = {}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self.sources)
        if is_package or name in self.sources:
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if source := self.sources.get(module.__name__):
            exec(code_of(source), vars(module))
