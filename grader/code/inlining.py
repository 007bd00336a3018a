"""Makes an author's file self-contained, by copying in what it imports from other sources.

A file's own definition replaces an imported one of the same name everywhere. So a known mistake
can be the solution with just one function or constant changed.
"""

import ast
import re
from collections.abc import Iterator, Mapping

from grader.code.statements import Statement, join, needed, statement, statements
from grader.folder import BrokenExercise


def inline(source: str, modules: Mapping[str, str], function: str = "") -> str:
    """With `function`, only what that needs is kept. Raises `SyntaxError`."""
    own = statements(source)
    borrowed = list(_borrowed(own, modules, set()))
    local = [part for part in own if not _module(part, modules) and not _is_docstring(part.node)]
    merged = _merge(borrowed, local)
    wanted = {function} if function else {name for part in own for name in part.binds}
    effects = [part for part in local if not part.binds]
    found = needed(merged, effects, wanted)
    # Two modules may hold the same import or definition, but each change counts.
    kept = list({part if part.changes else part.text: part for part in found}.values())
    _refuse_clashes([part for part in kept if part not in local], modules)
    return join(sorted(kept, key=lambda part: ("__future__" not in part.text, not part.is_import)))


def anonymous(source: str, function: str) -> str:
    """Without comments, docstrings or annotations, whose style would show the changed part."""
    tree = _Bare().visit(ast.parse(source))
    parts = statements(ast.unparse(ast.fix_missing_locations(tree)))
    return join(needed(parts, [part for part in parts if function in part.binds or not part.binds]))


def imported(source: str) -> set[str]:
    """The names of all the modules that the source might import, anywhere in it."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return {name.rsplit(".", cut)[0] for name in names for cut in range(name.count(".") + 1)}


def _module(part: Statement, modules: Mapping[str, str]) -> str | None:
    """The module to copy from, if the statement imports from one of `modules`."""
    if not part.is_import or not imported(part.text) & modules.keys():
        return None
    node = part.node
    if isinstance(node, ast.ImportFrom) and f"{node.module}.{node.names[0].name}" not in modules:
        return node.module
    raise BrokenExercise(f"`{part.text}`: import each name itself, as `from module import name`.")


def _borrowed(
    parts: list[Statement], modules: Mapping[str, str], seen: set[str]
) -> Iterator[Statement]:
    for part in parts:
        if not (module := _module(part, modules)):
            continue
        if module not in modules:
            raise BrokenExercise(f"`{part.text}`: there is no module `{module}`.")
        theirs = statements(modules[module])
        if module not in seen:
            seen.add(module)
            local = [p for p in theirs if (p.binds or p.changes) and not _module(p, modules)]
            yield from _merge(list(_borrowed(theirs, modules, seen)), local)
        assert isinstance(part.node, ast.ImportFrom)
        if (alias := part.node.names[0]).asname not in (None, alias.name):
            yield _renamed(theirs, alias)


def _renamed(parts: list[Statement], alias: ast.alias) -> Statement:
    """A function is copied under its new name, so that the old one is free to be redefined."""
    for part in parts:
        if isinstance(part.node, ast.FunctionDef) and part.node.name == alias.name:
            return statement(re.sub(rf"def {alias.name}\b", f"def {alias.asname}", part.text))
    return statement(f"{alias.asname} = {alias.name}")


def _merge(borrowed: list[Statement], local: list[Statement]) -> list[Statement]:
    """Replaces in place, so that the result reads as the original does."""
    merged = []
    for part in borrowed:
        merged += [own for own in local if own.binds & (part.binds | part.changes)] or [part]
    return list(dict.fromkeys(merged + local))


def _refuse_clashes(parts: list[Statement], modules: Mapping[str, str]) -> None:
    """One module may bind a name twice, as two loops do with their counter."""
    parts = [part for part in parts if not part.is_import]
    for name in sorted({name for part in parts for name in part.binds}):
        texts = {part.text for part in parts if name in part.binds}
        held = ({part.text for part in statements(source)} for source in modules.values())
        if len(texts) > 1 and not any(texts <= together for together in held):
            raise BrokenExercise(f"Two imported modules define `{name}` differently.")


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


class _Bare(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        node.body = [
            ast.Assign([part.target], part.value)
            if isinstance(part, ast.AnnAssign) and part.value
            else part
            for part in node.body
        ]
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = [part for part in node.body if not _is_docstring(part)] or [ast.Pass()]
        return super().generic_visit(node)
