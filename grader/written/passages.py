"""Cuts an answer into the passages that could each make a point."""

import re
import textwrap
from itertools import pairwise

MAX_SENTENCE_CHARACTERS = 320
CONTEXT_WORDS = 45

_BULLET = re.compile(r"^[ \t]*(?:[-*•–>#]+|\(?\d{1,2}[.)])[ \t]+", re.MULTILINE)
# Editors wrap long lines. A short line, or a capital after it, is the writer's own break.
_WRAPPED = re.compile(r"(?<=[^\n]{59}[\w,])[ \t]?\r?\n(?=[a-z])")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)\s+|\n")
_CLAUSE_END = re.compile(
    r"(?<=[,;:]) (?![^()]{0,12}\))| (?=(?:and|but|because|so|then|or|since|while|-|–|—) )"
)


def sentences(answer: str) -> list[str]:
    """The learner's own words, apart from bullets and spacing."""
    parts = _SENTENCE_END.split(_BULLET.sub("", _WRAPPED.sub(" ", answer)))
    return [
        piece
        for part in parts
        for piece in textwrap.wrap(" ".join(part.split()), MAX_SENTENCE_CHARACTERS)
        if any(map(str.isalnum, piece))
    ]


def windows(sentence: str) -> list[str]:
    """The sentence, its clauses and each two in a row, since one sentence may make many points."""
    clauses = _CLAUSE_END.split(sentence)
    found = [sentence, *clauses, *map(" ".join, pairwise(clauses))]
    return list(dict.fromkeys(text.rstrip(",;:.") + "." for text in found))


def context(sentences: list[str], index: int) -> str:
    """A sentence with its neighbours, which say what “it” is and may take back what it says."""
    start, end = index, index + 1
    room = CONTEXT_WORDS - len(sentences[index].split())
    for _ in range(CONTEXT_WORDS):
        if start > 0 and (size := len(sentences[start - 1].split())) <= room:
            start, room = start - 1, room - size
        if end < len(sentences) and (size := len(sentences[end].split())) <= room:
            end, room = end + 1, room - size
    return " ".join(sentences[start:end])
