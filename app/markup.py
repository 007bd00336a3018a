"""Authors' Markdown and everybody's code and messages, as safe HTML."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

import math_core
import nh3
import pygments
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

MAX_FORMULA = 2000
"""In characters. It bounds the nesting, too much of which overflows the converter's stack."""

# A macro could nest without bound, and would last for only the one formula.
_DEFINITION = re.compile(r"\\(?:[a-zA-Z]{0,9}(?:command|def|Operator)|let)(?![a-zA-Z])")
_FORMULA = r"(?:\\.|[^\\$`])++"
# Dollars are money too. The spaces and digits round them tell a formula from two prices.
_IN_TEXT = re.compile(
    rf"""
      \$\$ (?P<displayed>{_FORMULA}) \$\$ (?P<stop>[.,;:]?)  # or the stop would start a line
    | (?<!\d) \$ (?![\s),;]) {_FORMULA} (?<![\s(]) (?<!\sUS) \$ (?!\d)  # $x$
    | \$ (?=[\\^_]) {_FORMULA} \$  # 2$\times$3
    | (?<!\w) (?<!\d\s) \$ (?=\s) {_FORMULA} (?<=\s) \$ (?!\s?\d)  # $ x $
    """,
    re.VERBOSE | re.DOTALL,
)
_ALIGNED_CELL = re.compile(r'<(mtd|td|th) style="text-align: ?(left|right|center)[^"]*"')
_MATH_TAGS = {
    *("math", "mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts"),
    *("mtable", "mtr", "mtd", "mpadded", "mphantom", "menclose"),
}
_MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "symmetric", "form"),
    *("lspace", "rspace", "minsize", "maxsize", "movablelimits", "largeop", "accent"),
    *("accentunder", "linethickness", "width", "height", "depth", "notation"),
}
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | _MATH_TAGS,
    attributes={
        **nh3.ALLOWED_ATTRIBUTES,
        **dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES),
        **{tag: {"class"} for tag in ("span", "div", "mtd", "td", "th")},
    },
    # So that a keyboard can scroll code, tables and displayed maths.
    set_tag_attribute_values={tag: {"tabindex": "0"} for tag in ("pre", "table", "div")},
)
_latex = math_core.LatexToMathML()


def highlight(source: str) -> Markup:
    """Python as coloured spans, to go inside `<pre><code>`."""
    return Markup(
        pygments.highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    )


def _maths(latex: str, options: dict[str, Any]) -> str:
    """What cannot be set as maths is shown as it was typed."""
    if len(latex) <= MAX_FORMULA and not _DEFINITION.search(latex):
        with suppress(math_core.LatexError):
            return _latex.convert_with_local_state(latex, displaystyle=options["display_mode"])
    return Markup("<code>{}</code>").format(latex)


def _maths_in_text(state: StateInline, silent: bool) -> bool:
    if not (found := _IN_TEXT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        displayed = found["displayed"]
        token = state.push("math_inline_double" if displayed else "math_inline", "math", 0)
        token.content = displayed + found["stop"] if displayed else found[0][1:-1]
    state.pos = found.end()
    return True


def _fence(source: str, language: str, _: str) -> str:
    return str(highlight(source)) if language in {"python", "py", "pycon"} else ""


_parser = (
    MarkdownIt("commonmark", {"html": False, "highlight": _fence})
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, renderer=_maths, allow_labels=False)
)
_parser.inline.ruler.at("math_inline", _maths_in_text)


@lru_cache(maxsize=1024)
def markdown(text: str) -> Markup:
    return _finished(_parser.render(text))


@lru_cache(maxsize=1024)
def inline_markdown(text: str) -> Markup:
    return _finished(_parser.renderInline(text))


def _finished(html: str) -> Markup:
    html = _ALIGNED_CELL.sub(r'<\1 class="to-\2"', html)  # our pages allow no inline style
    # Punctuation joins the maths before it, or a line could start with it.
    return Markup(_cleaner.clean(re.sub(r"</math></span>([.,;:?)]+)", r"</math>\1</span>", html)))


def message(text: str) -> Markup:
    """Plain text, which may quote a learner, with `backticks` shown as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))
