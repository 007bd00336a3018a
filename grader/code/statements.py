"""Python source as top-level statements, each with the names that it defines and needs."""

import ast
import symtable
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

_PARSING = threading.Lock()


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    text: str
    binds: frozenset[str]
    uses: frozenset[str]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def is_directive(self) -> bool:
        """Whether it matters although no name says so: a `__future__` or a star import."""
        node = self.node
        return isinstance(node, ast.ImportFrom) and (
            node.module == "__future__" or node.names[0].name == "*"
        )


def parse(source: str) -> ast.Module:
    # Python 3.11 shares the parser's depth counter between threads, and fails if two overlap.
    with _PARSING:
        return ast.parse(source)


def statements(source: str) -> list[Statement]:
    """An import of several names becomes one statement for each. Raises `SyntaxError`."""
    lines = source.split("\n")
    found = []
    for node in parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in list(node.names):
                node.names = [alias]
                found.append(statement(ast.unparse(node)))
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            first = min(part.lineno for part in (node, *node.decorator_list))
            found.append(statement("\n".join(lines[first - 1 : node.end_lineno])))
        else:
            found.append(statement(ast.get_source_segment(source, node) or ""))
    return found


def statement(text: str) -> Statement:
    table = symtable.symtable(text, "<statement>", "exec")
    binds = (s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported())
    return Statement(parse(text).body[0], text, frozenset(binds), frozenset(_globals(table)))


def needed(candidates: Sequence[Statement], roots: Iterable[Statement]) -> list[Statement]:
    """The roots and all that they depend on, in their original order."""
    kept = {*roots, *(candidate for candidate in candidates if candidate.is_directive)}
    while True:
        names = {name for each in kept for name in each.uses}
        more = {candidate for candidate in candidates if candidate.binds & names} - kept
        if not more:
            return [candidate for candidate in candidates if candidate in kept]
        kept |= more


def join(parts: Sequence[Statement]) -> str:
    """Source with the usual blank lines."""
    text = ""
    for before, part in zip([None, *parts], parts, strict=False):
        if before and (before.is_definition or part.is_definition):
            text += "\n\n"
        elif before and before.is_import != part.is_import:
            text += "\n"
        text += part.text + "\n"
    return text


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and (symbol.is_referenced() or symbol.is_declared_global()):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals(child)
