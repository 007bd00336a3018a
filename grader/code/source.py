"""A learner's text as Python source, however it was pasted."""

import html
import re
import textwrap

from grader.text import plain_newlines

MAX_SOURCE_BYTES = 100_000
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
_TIMER = re.compile(r"^([ \t]*(?:\w+ *= *)?)%time +(?=\S)", re.MULTILINE)
"""Unlike `%timeit`, it runs its statement as if it were not there."""
_MAGIC = re.compile(
    r"^([ \t]*)(?:(?:\w+ *= *)?(?:%%?[a-z]+\b|! *[a-z./])|\?\w|[\w.]+\?\??$)(?:.*\\\n)*.*",
    re.MULTILINE,
)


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

    return _MAGIC.sub(blank, _TIMER.sub(r"\1", code))
