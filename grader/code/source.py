"""A learner's file or pasted text as Python source."""

import ast
import html
import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace

from grader.code.statements import Statement, changed, join, needed, statements
from grader.text import decode, plain_newlines

MAX_SOURCE_BYTES = 100_000
MAX_NOTEBOOK_BYTES = 10 * 2**20
TOO_LONG = f"Code can be at most {MAX_SOURCE_BYTES // 1000} kB long."

_QUOTES = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’‚′", "'"))
# After a straight quote, a curly one is likely to be part of a string.
_CURLY_LINE = re.compile(r"""^[^'"\n“”„″‘’‚′]*+[“”„″‘’‚′].*""", re.MULTILINE)
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—", "-")
    | dict(zip("∗×（）［］，：；＝", "**()[],:;=", strict=True))
    | {"≤": "<=", "≥": ">=", "≠": "!="}
    | dict.fromkeys("\u00a0\u2002\u2003\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|nbsp|#39|#x27);")
_FENCE = re.compile(r"\s*(?:```|~~~)[`~ ]*(\w*)")
_PYTHON_FENCES = ("py", "ipy")
_EXPORTED_MAGIC = re.compile(r"^get_ipython\(\)\.(?:run_line_magic|system)\(.*", re.MULTILINE)
_PROMPT = re.compile(r"\s*(?:>>>|\.\.\.:?|In \[\d*\]:)(?: |$)")
_LINE_NUMBER = re.compile(r" *\d+[.:]?(?:[ \t]|$)")
_MAGIC = re.compile(
    r"^([ \t]*)(?:(?:\w+ *= *)?(?:%%?[a-z]+\b|! *[a-z./])|\?\w|[\w.]+\?\??$)(?:.*\\\n)*.*",
    re.MULTILINE,
)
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


def normalised(source: str) -> str:
    text = source.encode(errors="replace").decode()  # Half a surrogate pair cannot be stored.
    return _EXPORTED_MAGIC.sub("", plain_newlines(text.removeprefix("\ufeff")))


def unpasted(source: str) -> str:
    """Without what a page, chat or console adds to code. Every line keeps its number."""
    plain = _ENTITY.sub(lambda entity: html.unescape(entity[0]), source)
    straight = _CURLY_LINE.sub(lambda line: line[0].translate(_QUOTES), plain)
    lines = straight.translate(_LOOKALIKES).split("\n")
    if any(map(_FENCE.match, lines)):
        lines = _fenced(lines)
    written = [line for line in lines if line.strip()]
    if len(written) > 1 and all(map(_LINE_NUMBER.match, written)):
        lines = _after(_LINE_NUMBER, lines)
    elif written and _PROMPT.match(written[0]):
        lines = _after(_PROMPT, lines)
    return textwrap.dedent(_without_magics("\n".join(lines)))


def _after(margin: re.Pattern[str], lines: list[str]) -> list[str]:
    """A line with no such margin is output, and becomes blank."""
    return [line[found.end() :] if (found := margin.match(line)) else "" for line in lines]


def _fenced(lines: list[str]) -> list[str]:
    # A lone fence is the start or the end of a block that was copied in part.
    lone = sum(bool(_FENCE.match(line)) for line in lines) == 1
    kept, inside, is_python = [], False, False
    for line in lines:
        if fence := _FENCE.match(line):
            inside = not inside
            is_python = inside and (fence[1].lower() or "py").startswith(_PYTHON_FENCES)
        kept.append(line if (is_python or lone) and not fence else "")
    return kept


def _without_magics(code: str) -> str:
    def blank(magic: re.Match[str]) -> str:
        return (magic[1] and f"{magic[1]}pass") + "\n" * magic[0].count("\n")

    return _MAGIC.sub(blank, code)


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
