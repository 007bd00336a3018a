"""Small automatic changes to a solution. One that still passes may show a gap in the cases."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

_OPERATORS: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_COMPARISONS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}
_PAIRS = [
    ("min", "max"),
    ("argmin", "argmax"),
    ("minimum", "maximum"),
    ("sum", "mean"),
    ("any", "all"),
]
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


class Mutant(NamedTuple):
    source: str
    before: str
    after: str
    """The changed line, before and after."""


def mutants(source: str, most: int) -> Iterator[Mutant]:
    """Spread evenly over the source, if there could be more than `most`."""
    tree = ast.parse(source)
    original = ast.unparse(tree).split("\n")
    changes = [(node, *change) for node in ast.walk(tree) for change in _changes(node)]
    for node, field, value in changes[:: len(changes) // (most + 1) + 1]:
        kept = getattr(node, field)
        setattr(node, field, value)
        text = ast.unparse(tree)
        setattr(node, field, kept)
        pairs = zip(original, text.split("\n"), strict=True)
        before, after = next(pair for pair in pairs if pair[0] != pair[1])
        yield Mutant(text, before.strip(), after.strip())


def _changes(node: ast.AST) -> Iterator[tuple[str, Any]]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
            yield "op", _OPERATORS[type(op)]()
        case ast.Compare(ops=ops):
            for place, comparison in enumerate(ops):
                for other in _COMPARISONS.get(type(comparison), ()):
                    yield "ops", [*ops[:place], other(), *ops[place + 1 :]]
        case ast.Constant(value=bool() as value):
            yield "value", not value
        case ast.Constant(value=int() as value):
            # Swapping 0 and 1 also swaps axes.
            yield "value", {0: 1, 1: 0}.get(value, value + 1 if value < 10 else value // 10)
        case ast.Constant(value=float() as value) if abs(value) < 1e300:
            yield "value", value * 100 or 1.0
        case ast.Attribute(attr=name) if name in _OPPOSITES:
            yield "attr", _OPPOSITES[name]
        case ast.Name(id="min" | "max" as name, ctx=ast.Load()):
            yield "id", _OPPOSITES[name]
