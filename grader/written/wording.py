"""What can be told and mended from the words alone, before any model reads them."""

import difflib
import re
from collections.abc import Callable, Collection

_FUNCTION_WORDS = """
    a an the is are was be been am it its of to in on at for with by from and or but so if that
    this than then you i we they them their as when which each every has have can will do does
    into until because there these those my your
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
LIST_ITEMS = 7
LIST_WORDS = 8

# What makes a statement of a row of terms, even in note form.
_GLUE = FUNCTION_WORDS | {"no", "not", "never", "always", "only", "more", "use", "->", *"=→:"}
_SYMBOLS = {
    r"\s*(?:->|=>|→|⇒)\s*": ", so ",
    r"<=|≤": " at most ",
    r">=|≥": " at least ",
    r"<(?= ?-?\d)": " below ",
    r">(?= ?-?\d)": " above ",
    r"[~≈]": " about ",
    r"∝": " proportional to ",
    r" [+&] ": " and ",
    r"[`]|\*\*": "",
}


def statements(sentences: list[str]) -> list[str]:
    """Those that say something, which a list of keywords does not."""
    if _is_keyword_list("\n".join(sentences)):
        return []
    return [sentence for sentence in sentences if not _is_keyword_list(sentence)]


def _is_keyword_list(text: str) -> bool:
    """Whether it is a long row of terms with next to nothing between them."""
    words = re.findall(r"[^\s,;.:]+|:", text.lower())
    items = [item for item in re.split(r"[,;\n]|\.\s", text) if item.strip()]
    if sum(word in _GLUE for word in words) > len(words) / 12:
        return False
    if len(items) == 1:
        return len(words) >= LIST_WORDS
    return len(items) >= LIST_ITEMS and len(words) < 2 * len(items)


def alternatives(claim: str) -> list[str]:
    """The halves of “A, or B”, which the entailment model would take to need both."""
    halves = claim.rstrip(".").split(", or ")
    if len(halves) != 2 or "," in halves[0] or min(len(half.split()) for half in halves) < 3:
        return []
    return [f"{half[0].upper()}{half[1:]}." for half in halves]


def tidy(sentence: str, terms: Collection[str], is_word: Callable[[str], bool]) -> str:
    """With symbols in words, and misspellings of the rubric's terms put right."""

    def respell(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word in terms or is_word(word):
            return match[0]
        near = [term for term in terms if term[0] == word[0] and abs(len(term) - len(word)) <= 2]
        return next(iter(difflib.get_close_matches(word, near, 1, cutoff=0.75)), match[0])

    sentence = re.sub(r"[A-Za-z]{4,}", respell, "".join(filter(str.isprintable, sentence)))
    for symbol, words in _SYMBOLS.items():
        sentence = re.sub(symbol, words, sentence)
    sentence = " ".join(sentence.split())
    return sentence if sentence.endswith(tuple(".!?:;,")) else f"{sentence}."
