"""The Python files of an exercise folder, read without running them."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from grader.checks.parts import Check
from grader.code.built import Built, Mistake
from grader.code.inlining import anonymous, imported, inline
from grader.code.settings import Settings
from grader.code.source import MAX_SOURCE_BYTES, TOO_LONG
from grader.code.statements import join, needed, statement, statements
from grader.folder import SLUG, BrokenExercise, Folder
from grader.sandbox import PACKAGES

NUMPY = "import numpy as np\n"


class Files:
    def __init__(self, folder: Folder, library: Mapping[str, str]) -> None:
        self._folder = folder
        folder.text("solution.py")
        self._own = {
            name.removesuffix(".py").replace("/", "."): folder.text(name)
            for name in sorted(folder.files)
            if name.endswith(".py")
        }
        self._trees = {name: _parsed(name, text) for name, text in self._own.items()}
        self.modules = {**library, **self._own}

    def outline(self) -> Built:
        """All of `Built` that needs no code to be run."""
        settings = self._folder.settings(Settings)
        if settings.random:
            parts = tuple(replace(part, check=Check.SHAPE) for part in settings.returns)
            settings = replace(settings, returns=parts)
        solution = self._inlined("solution")
        function = _entry(solution, settings.function or self._last_public_name())
        given = self._inlined("given") if "given" in self._own else ""
        offered = statements(self._own.get("given", ""))
        names = sorted(name for part in offered for name in part.binds if name[0] != "_")
        modules = self.closure({"checks", "symptoms"})
        checks = self._functions("checks")
        return Built(
            settings=settings,
            function=function.name,
            parameters=tuple(arg.arg for arg in function.args.posonlyargs + function.args.args),
            starter=self._own.get("starter") or _starter(function, solution),
            solution=solution,
            given=given + NUMPY,
            given_names=tuple(dict.fromkeys(["np", *names])),
            alternatives={
                name: self._variant(f"right.{name}", function.name) for name in self._in("right")
            },
            modules=modules,
            author_packages=packages(modules.values(), settings),
            has_check="check" in checks,
            check_rule=checks.get("check", ""),
            symptoms=self._functions("symptoms"),
            mistakes=tuple(self._mistake(name, function.name) for name in self._in("mistakes")),
        )

    def closure(self, names: Iterable[str]) -> dict[str, str]:
        """Those of these modules that exist, and all the modules that they import."""
        found: dict[str, str] = {}
        waiting = set(names)
        while waiting := (waiting & self.modules.keys()) - found.keys():
            found |= {name: self.modules[name] for name in sorted(waiting)}
            waiting = {module for name in waiting for module in imported(self.modules[name])}
        return found

    def defines(self, module: str, function: str) -> bool:
        return any(function in part.binds for part in statements(self._own.get(module, "")))

    def _in(self, directory: str) -> list[str]:
        names = [name.partition(".")[2] for name in self._own if name.startswith(f"{directory}.")]
        return [name for name in names if name != "__init__"]

    def _functions(self, module: str) -> dict[str, str]:
        """The docstring of each public function."""
        body = self._trees[module].body if module in self._trees else []
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        return {node.name: _docstring(node) for node in functions if node.name[0] != "_"}

    def _last_public_name(self) -> str:
        """Of the functions that solution.py defines or, if there are none, that it imports."""
        imports = (name for part in statements(self._own["solution"]) for name in part.binds)
        return ["", *imports, *self._functions("solution")][-1]

    def _inlined(self, module: str, prefix: str = "", function: str = "") -> str:
        with _blaming(module):
            return inline(prefix + self._own[module], self.modules, function)

    def _variant(self, module: str, function: str) -> str:
        """The solution with a file's changes, unless the file imports another solution."""
        parts = statements(self._own[module])
        elsewhere = any(part.is_import and function in part.binds for part in parts)
        prefix = "" if elsewhere else f"from solution import {function}\n"
        return self._inlined(module, prefix, function)

    def _mistake(self, name: str, function: str) -> Mistake:
        module = f"mistakes.{name}"
        explanation = _docstring(self._trees[module])
        if not explanation or not SLUG.fullmatch(name):
            raise BrokenExercise(
                f"mistakes/{name}.py needs a lower-case name, and a docstring at its top that "
                "explains the mistake to the learner."
            )
        return Mistake(name, explanation, anonymous(self._variant(module, function), function))


def packages(sources: Iterable[str], settings: Settings) -> tuple[str, ...]:
    """What an author's sandbox needs to run these sources, and any solution."""
    used = {name for source in sources for name in imported(source)}
    return tuple(sorted(used & PACKAGES - {"numpy"} | {*settings.packages}))


@contextmanager
def _blaming(module: str) -> Iterator[None]:
    file = module.replace(".", "/") + ".py"
    try:
        yield
    except SyntaxError as error:
        raise BrokenExercise(f"{file}, line {error.lineno}: {error.msg}.") from error
    except (BrokenExercise, ValueError, RecursionError, MemoryError) as error:
        raise BrokenExercise(f"{file}: {error}") from error


def _parsed(module: str, text: str) -> ast.Module:
    with _blaming(module):
        if len(text.encode()) > MAX_SOURCE_BYTES:
            raise BrokenExercise(TOO_LONG)
        statements(text)
        return ast.parse(text)


def _docstring(node: ast.Module | ast.FunctionDef) -> str:
    return " ".join((ast.get_docstring(node) or "").split())


def _entry(solution: str, name: str) -> ast.FunctionDef:
    for node in reversed(ast.parse(solution).body):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return node
    raise BrokenExercise(f"solution.py must define the function, with `def {name or 'name'}(…)`.")


def _starter(function: ast.FunctionDef, solution: str) -> str:
    """The signature alone, and what its defaults need: a docstring could give the method away."""
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    signature = f"def {function.name}({ast.unparse(function.args)}):"
    stub = statement(f"{signature}\n    # Your code here.\n    pass")
    parts = [part for part in statements(solution) if not part.is_directive]
    constants = [part for part in needed(parts, [], stub.uses) if part.text != NUMPY.strip()]
    return join([statement(NUMPY.strip()), *constants, stub])
