"""Python source as top-level statements, each with the names that it defines and needs."""

import ast
import symtable
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

_FILLING_METHODS = {"add", "append", "extend", "fill", "insert", "reverse", "sort", "update"}
_FILLING_FUNCTIONS = {"copyto", "fill_diagonal", "place", "put"}


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    text: str
    binds: frozenset[str]
    uses: frozenset[str]
    changes: frozenset[str]
    """The names whose values it may change in place, as `T[0] = 1` and `T.append(1)` do."""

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


def statements(source: str) -> list[Statement]:
    """An import of several names becomes one statement for each. Raises `SyntaxError`."""
    lines = source.encode().split(b"\n")
    found = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in list(node.names):
                node.names = [alias]
                found.append(statement(ast.unparse(node)))
        else:
            found.append(statement(_text(node, lines)))
    return found


def _text(node: ast.stmt, lines: list[bytes]) -> str:
    """`ast.get_source_segment` leaves out decorators, and splits the whole source every time."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    own = lines[first - 1 : node.end_lineno]
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        own[-1] = own[-1][: node.end_col_offset]
        own[0] = own[0][node.col_offset :]
    return b"\n".join(own).decode()


def statement(text: str) -> Statement:
    table = symtable.symtable(text, "<statement>", "exec")
    binds = (s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported())
    node, uses = ast.parse(text).body[0], frozenset(_globals(table))
    # What runs only in a script, under `if __name__ == "__main__"`, changes nothing here.
    changes = () if "__name__" in uses else changed(node)
    return Statement(node, text, frozenset(binds), uses, frozenset(changes))


def needed(
    candidates: Sequence[Statement], roots: Iterable[Statement], names: Iterable[str] = ()
) -> list[Statement]:
    """The roots, what makes the `names`, and all that those depend on, in their original order."""
    binding = defaultdict(list)
    for candidate in candidates:
        for name in candidate.binds:
            binding[name].append(candidate)
    # `np.testing.assert_equal(…)` has the same form, but is no part of `np`.
    own = {name for candidate in candidates if not candidate.is_import for name in candidate.binds}
    for candidate in candidates:
        for name in candidate.changes & own:
            binding[name].append(candidate)
    waiting = [*roots, *(candidate for candidate in candidates if candidate.is_directive)]
    waiting += (each for name in names for each in binding.pop(name, ()))
    kept = set(waiting)
    while waiting:
        found = {each for name in waiting.pop().uses for each in binding.pop(name, ())}
        waiting += found - kept
        kept |= found
    return [candidate for candidate in candidates if candidate in kept]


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


def changed(node: ast.AST, surely: bool = False) -> Iterator[str]:
    """Any call may change what it is given, but few do so `surely`: `plt.plot(T)` does not."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return
        case ast.Expr(ast.Call(ast.Attribute(owner, name), arguments)) if surely:
            targets = [owner] * (name in _FILLING_METHODS)
            targets += arguments[:1] * (name in _FILLING_FUNCTIONS)
        case ast.Expr(ast.Call(function, arguments)) if not surely:
            owners = [function] if isinstance(function, ast.Attribute) else []
            targets = [*owners, *arguments]
        case ast.Assign(targets):
            stored = (each for target in targets for each in ast.walk(target))
            targets = [
                each
                for each in stored
                if isinstance(each, ast.Subscript | ast.Attribute) and type(each.ctx) is ast.Store
            ]
        case ast.AugAssign(target):
            targets = [target]
        case _:
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.expr):
                    yield from changed(child, surely)
            return
    for base in targets:
        while isinstance(base, ast.Subscript | ast.Attribute):
            base = base.value
        if isinstance(base, ast.Name):
            yield base.id


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and (symbol.is_referenced() or symbol.is_declared_global()):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals(child)
