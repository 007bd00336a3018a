"""Says why code gave no result, in words that a beginner can act on."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.code.built import Built
from grader.report import Report, Verdict
from grader.sandbox import Ending, Error, Outcome

_PACKAGE_NAMES = {"scipy": "SciPy", "sklearn": "scikit-learn", "pandas": "pandas"}
_MAX_FRAMES = 8
_NOTEBOOK = re.compile(r'\s*\{\s*"(?:cells|metadata|nbformat)"\s*:')
_ADVICE = [
    ("TabError", "", "Indent with spaces only, or with tabs only."),
    ("IndentationError", "expected an", "After a colon, indent the lines that belong to it."),
    ("IndentationError", "", "Lines in the same block must start in the same column."),
    ("SyntaxError", "invalid character", "It may have come with pasted text: type it again."),
    ("SyntaxError", "non-printable", "It is invisible: delete the line and type it again."),
    ("SyntaxError", "outside function", "Indent the line, so that it is inside the function."),
    ("UnboundLocalError", "", "The variable is read before this function has given it a value."),
    ("NameError", "name 'numpy'", "NumPy is imported as `np`."),
    ("NameError", "", "Check the spelling, and that it is defined or imported before this line."),
    ("RecursionError", "", "Check that the recursion has a case in which it stops."),
    ("PermissionError", "", "Code here cannot use files, the network or other programs."),
    ("FileNotFoundError", "", "There are no files here: the data arrives as arguments."),
    ("ValueError", "broadcast", "Print the `.shape` of each array on this line."),
    ("ValueError", "truth value of an array", "Say which you mean, with `.any()` or `.all()`."),
    ("AxisError", "", "Axes count from 0: a table has only axes 0 and 1, and a vector only 0."),
    ("IndexError", "out of", "Positions run from 0 to one less than the length."),
    ("TypeError", "positional argument", "Compare the call with that function's parameters."),
    ("TypeError", "bitwise_xor", "In Python a power is `**`, not `^`."),
    ("TypeError", "for ^", "In Python a power is `**`, not `^`."),
    ("TypeError", "as a data type", "A shape is one argument, in its own brackets: `(n, k)`."),
    ("TypeError", "'tuple' object is not callable", "Write `.shape[0]`, without round brackets."),
    ("TypeError", "ndarray' object is not callable", "Index an array with square brackets."),
]


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    message: str
    traceback: str = ""
    line: int | None = None


def allowed_imports(built: Built) -> str:
    names = ["NumPy", *(_PACKAGE_NAMES[package] for package in built.settings.packages)]
    return f"{', '.join(names)} and the standard library"


def explain(outcome: Outcome, built: Built, source: str) -> Failure:
    lines = source.split("\n")
    line = outcome.line if outcome.line and outcome.line <= len(lines) else None
    verdict, message = _cause(outcome, built, f" on line {line}" if line else "")
    return Failure(verdict, message, _traceback(outcome.error, lines), line)


def unloadable(outcome: Outcome, built: Built, source: str) -> Report:
    failure = explain(outcome, built, source)
    message = failure.message
    error = outcome.error
    if _NOTEBOOK.match(source):
        message = "This is a whole notebook. Upload its `.ipynb` file, or paste only the code."
    elif outcome.ending is not Ending.MISSING and not (error and "SyntaxError" in error.bases):
        message = f"Your file stopped while loading. {message}"
        if not (error and error.missing_module):
            message += ' Remove any demo lines, or put them under `if __name__ == "__main__":`.'
    return Report(
        verdict=failure.verdict,
        score=0,
        message=message,
        spends_attempt=False,
        line=failure.line,
        traceback=failure.traceback,
        printed=outcome.printed,
    )


def _cause(outcome: Outcome, built: Built, where: str) -> tuple[Verdict, str]:
    settings = built.settings
    match outcome.ending:
        case Ending.RAISED if outcome.error:
            return Verdict.ERROR, _raised(outcome.error, built, where)
        case Ending.MISSING:
            return Verdict.ERROR, _missing(built, outcome.defined)
        case Ending.EXITED:
            return Verdict.ERROR, f"Your code exited{where}. Use `return` to give a result."
        case Ending.TIMEOUT if outcome.detail == "idle":
            return Verdict.TIMEOUT, f"Your code was stopped{where} for sleeping or waiting."
        case Ending.TIMEOUT:
            return Verdict.TIMEOUT, (
                f"Your code ran out of time{where}. Look for a loop that never ends, or for work "
                "that is done many times over."
            )
        case Ending.MEMORY:
            return Verdict.MEMORY, (
                f"Your code needed more than {settings.memory_mb} MB of memory{where}. Look for a "
                "very large array, or a list that keeps growing."
            )
        case Ending.OUTPUT_LIMIT:
            return Verdict.OUTPUT_LIMIT, (
                f"Your code printed too much{where}. Look for a `print` in a loop that never ends."
            )
        case Ending.UNSUPPORTED:
            return Verdict.WRONG, (
                f"Your result holds a `{outcome.detail}`, which cannot be compared. Return "
                "numbers, arrays, lists or tuples."
            )
        case Ending.TOO_LARGE:
            return Verdict.WRONG, "Your result is far larger, or more nested, than expected."
    return Verdict.ERROR, f"Your code crashed Python{where}, or ended it without a result."


def _raised(error: Error, built: Built, where: str) -> str:
    package = error.missing_module.partition(".")[0]
    if package and package not in ("numpy", *built.settings.packages):
        if difflib.get_close_matches(package.lower(), ["numpy"], cutoff=0.75) or package == "np":
            return f"There is no module `{package}`{where}. Write `import numpy as np`."
        return (
            f"This exercise does not allow {_PACKAGE_NAMES.get(package, f'`{package}`')}, which "
            f"you import{where}. You can use {allowed_imports(built)}."
        )
    detail = error.message.strip().partition("\n")[0][:300].rstrip(".")
    said = (detail and f": {detail}") + ("" if detail.endswith(("?", "!")) else ".")
    advice = next((say for kind, cue, say in _ADVICE if kind in error.bases and cue in detail), "")
    if "positional argument" in detail and not error.frames:  # The call that failed was ours.
        advice = "Keep the parameters as they are in the starter code."
    if "SyntaxError" in error.bases:
        return f"Python cannot read your code{where}{said} {advice}".strip()
    return f"Your code raised `{error.type}`{where}{said} {advice}".strip()


def _missing(built: Built, defined: Sequence[str]) -> str:
    wanted = f"Define a function `{built.function}({', '.join(built.parameters)})`"
    if similar := difflib.get_close_matches(built.function, defined, n=1, cutoff=0.5):
        return f"{wanted}. Yours is called `{similar[0]}`: the name must match exactly."
    return f"{wanted}, at the top level of your code: not indented, and not inside a class."


def _traceback(error: Error | None, lines: Sequence[str]) -> str:
    """Of the learner's lines only."""
    if not error:
        return ""
    places = [(frame.line, f", in {frame.function}") for frame in error.frames]
    if error.column and error.line:
        places = [(error.line, "")]
    text = [
        f"Line {number}{within}\n    {lines[number - 1].strip()[:200]}"
        for number, within in list(dict.fromkeys(places))[-_MAX_FRAMES:]
        if 0 < number <= len(lines)
    ]
    return "\n".join([*text, f"{error.type}: {error.message}".removesuffix(": ")])
