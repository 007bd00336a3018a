"""Finds code that answers have in common, whatever their names, comments and layout.

Each run of `RUN` tokens is hashed, and the least hash of every `WINDOW` in a row is kept as a
fingerprint (winnowing: Schleimer, Wilkerson and Aiken, 2003). So any shared stretch of
`RUN + WINDOW - 1` tokens is found, wherever it stands.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String
from pygments.token import is_token_subtype as is_a

from grader.text import plain_newlines

RUN = 12
WINDOW = 4
LEAST_FINGERPRINTS = 15
"""An answer with fewer distinctive ones is too short to tell, and a pair must share as many."""
LEAST_SHARE = 0.5
COMMON_SHARE, COMMON_COUNT = 0.05, 5
"""What more different answers have than both of these is how the exercise is done, not a sign."""

_lexer = PythonLexer()


class Run(NamedTuple):
    hash: int
    first_line: int
    last_line: int


class Match(NamedTuple):
    first: int
    second: int
    first_share: float
    second_share: float
    alike: int
    """How many answers have just the fingerprints of one or other of the two."""


@dataclass(frozen=True)
class Findings:
    matches: list[Match]
    """The closest first."""
    too_short: int


def runs_of(source: str) -> list[Run]:
    tokens = list(_tokens(source))
    words = [word for word, _ in tokens]
    return [
        Run(zlib.crc32(" ".join(words[at : at + RUN]).encode()), tokens[at][1], last)
        for at, (_, last) in enumerate(tokens[RUN - 1 :])
    ]


def _tokens(source: str) -> Iterator[tuple[str, int]]:
    """With their lines, from 0. Attributes and built-ins keep their names, which say much."""
    line, previous = 0, ""
    for _, kind, text in _lexer.get_tokens_unprocessed(plain_newlines(source)):
        if text.strip(" \t\n\f\\") and not (is_a(kind, Comment) or is_a(kind, String.Doc)):
            word = text
            if is_a(kind, String):
                word = '"'
            elif is_a(kind, Name) and not is_a(kind, Name.Builtin) and previous != ".":
                word = "name"
            if not word == previous == '"':
                yield word, line
            previous = word
        line += text.count("\n")


def hashes_of(sources: Iterable[str]) -> set[int]:
    return {run.hash for source in sources for run in runs_of(source)}


def fingerprints(source: str, ignored: set[int]) -> frozenset[int]:
    hashes = [run.hash for run in runs_of(source) if run.hash not in ignored]
    return frozenset(min(hashes[at : at + WINDOW]) for at in range(len(hashes) - WINDOW + 1))


def shared_lines(source: str, other: str, ignored: set[int]) -> set[int]:
    shared = hashes_of([other]) - ignored
    runs = (run for run in runs_of(source) if run.hash in shared)
    spanned = {line for run in runs for line in range(run.first_line, run.last_line + 1)}
    return spanned & {line for _, line in _tokens(source)}


def compare(answers: Mapping[int, frozenset[int]]) -> Findings:
    """Takes fingerprints by any key.

    Identical answers count as one, so that no ring of copies is large enough to look like an
    idiom. The first of them is paired with each of the others, and stands for them all.
    """
    twins = defaultdict[frozenset[int], list[int]](list)
    for key, prints in answers.items():
        twins[prints].append(key)
    counts = Counter(each for prints in twins for each in prints)
    limit = max(COMMON_COUNT, COMMON_SHARE * len(twins))
    common = {each for each, count in counts.items() if count > limit}
    distinct = [(prints - common, keys) for prints, keys in twins.items()]
    long = [(prints, keys) for prints, keys in distinct if len(prints) >= LEAST_FINGERPRINTS]
    matches = [Match(keys[0], other, 1, 1, len(keys)) for _, keys in long for other in keys[1:]]
    for one, other, shared in _overlaps([prints for prints, _ in long]):
        (prints, keys), (other_prints, other_keys) = long[one], long[other]
        shares = shared / len(prints), shared / len(other_prints)
        if max(shares) >= LEAST_SHARE:
            matches.append(Match(keys[0], other_keys[0], *shares, len(keys) + len(other_keys)))
    matches.sort(key=lambda match: (-match.first_share - match.second_share, match.alike))
    return Findings(matches, len(answers) - sum(len(keys) for _, keys in long))


def _overlaps(answers: list[frozenset[int]]) -> Iterator[tuple[int, int, int]]:
    """Two positions and how much they share, through an index: unrelated pairs cost nothing."""
    holders = defaultdict[int, list[int]](list)
    for position, prints in enumerate(answers):
        earlier = [other for each in prints for other in holders[each]]
        shared = np.bincount(np.array(earlier, dtype=int))
        for other in np.flatnonzero(shared >= LEAST_FINGERPRINTS).tolist():
            yield other, position, int(shared[other])
        for each in prints:
            holders[each].append(position)
