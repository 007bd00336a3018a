"""A learner's file as source: a script whole, or the part of a notebook that is the answer."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import replace

from grader.code.source import MAX_SOURCE_BYTES, TOO_LONG, normalised, unpasted
from grader.code.statements import Statement, changed, join, needed, statements
from grader.text import decode

MAX_NOTEBOOK_BYTES = 10 * 2**20

_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%writefile", "%%prun")
_ASSIGNMENTS = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Try


def read_source(filename: str, data: bytes, function: str = "") -> str:
    """The code in a `.py` file or a notebook. Raises `ValueError` with a message for the learner.

    Of a notebook, only the definitions are kept: all of them, or those that `function` needs.
    """
    if ".ipynb" in filename.lower():  # browsers add .txt or .json to the name
        if len(data) > MAX_NOTEBOOK_BYTES:
            raise ValueError(
                f"A notebook can be at most {MAX_NOTEBOOK_BYTES // 2**20} MB. Clear its outputs."
            )
        return _definitions(_code_cells(decode(data)), function)
    if len(data) > MAX_SOURCE_BYTES:
        raise ValueError(TOO_LONG)
    return decode(data)


def _code_cells(text: str) -> list[str]:
    try:
        cells = [
            normalised("".join(cell["source"]))
            for cell in json.loads(text)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ValueError("This is not a Jupyter notebook. Save it again, as .ipynb.") from error
    if sum(len(cell.encode(errors="replace")) for cell in cells) > MAX_SOURCE_BYTES:
        raise ValueError(TOO_LONG)
    return cells


def _definitions(cells: list[str], function: str) -> str:
    # Earlier attempts at the function may be broken: only the last one has to be valid.
    header = re.compile(rf"^def {function}\b", re.MULTILINE)
    last = max((n for n, cell in enumerate(cells, 1) if header.search(cell)), default=0)
    parts = [part for n, cell in enumerate(cells, 1) for part in _cell(cell, n, n == last)]
    parts = list(_without_scratch(parts, function))[::-1]
    roots = [part for part in parts if function in part.binds] or [
        part
        for part in parts
        if part.is_definition or isinstance(getattr(part.node, "value", None), ast.Lambda)
    ]
    if not roots:
        raise ValueError("This notebook defines no function.")
    return join(needed(parts, roots))


def _without_scratch(parts: list[Statement], function: str) -> Iterator[Statement]:
    """What could go into the function, last first, and each only for the names that it sets up."""
    own = [n for n, part in enumerate(parts) if part.is_definition and function in part.binds]
    defined: set[str] = set()
    replaced = {"np"}  # It is always given, whatever else a block of imports would bring.
    for n, part in reversed(list(enumerate(parts))):
        changes = frozenset(changed(part.node, surely=True))
        # It tries the function out, unless it gives it an attribute, as `f.cache = {}` does.
        if is_trial := function in part.uses - changes or "__name__" in part.uses:
            changes = frozenset()
        if part.is_definition or part.is_import:
            # Only the last definition of a name counts, and no import stands in for the answer.
            if part.binds & defined or (part.is_import and own and function in part.binds):
                continue
            defined |= part.binds if part.is_definition else set()
        if part.is_definition or part.is_import or isinstance(part.node, _ASSIGNMENTS):
            yield replace(part, changes=changes)
            replaced |= set() if isinstance(part.node, ast.Try) else part.binds - part.uses
        elif not (is_trial or isinstance(part.node, ast.Delete) or (own and n > own[-1])):
            # Every loop in a notebook has its `i`, which must not tie them together.
            counters, temporaries = _own_names(part.node)
            binds, uses = part.binds - counters - replaced, part.uses - temporaries
            yield replace(part, binds=binds, uses=uses, changes=changes - counters - replaced)


def _own_names(step: ast.AST) -> tuple[set[str], set[str]]:
    """The counters of its loops, and all the names that it sets before it reads them."""
    counters: set[str] = set()
    is_set: dict[str, bool] = {}
    waiting = [step]
    while waiting:
        match node := waiting.pop():
            case ast.Name(name, context):
                is_set.setdefault(name, isinstance(context, ast.Store))
            case ast.AugAssign(ast.Name(name)):
                is_set.setdefault(name, False)
            case ast.For(target):
                counters |= {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
        children = list(ast.iter_child_nodes(node))
        waiting += children if isinstance(node, ast.Assign) else children[::-1]
    return counters, {name for name in is_set if is_set[name]}


def _cell(cell: str, number: int, is_needed: bool) -> list[Statement]:
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(_PYTHON_CELL_MAGICS):
        return []
    try:
        try:
            return statements(cell)
        except SyntaxError:
            return statements(unpasted(cell))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if not is_needed:
            return []
        problem = "it is nested too deeply, or is not text"
        if isinstance(error, SyntaxError):
            problem = f"line {error.lineno}: {error.msg}"
        raise ValueError(f"Code cell {number} is not valid Python ({problem}).") from error
