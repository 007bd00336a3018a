"""Finds, for each point, the passage most nearly about it. It cannot tell right from wrong."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from grader.written.rubric import Built
from grader.written.similarity import Embedding, Similarity, Vectors, unit
from grader.written.wording import FUNCTION_WORDS, WORD, alternatives

COVERAGE_SHARE = 0.6
FILLER_WEIGHT = 0.05
FILLERS = FUNCTION_WORDS | {*".,()-'", "s", "use"}
CLEAR, CLEAR_MARGIN = 0.65, 0.2
"""The least strength of a mention, and the most by which it may trail the best one."""
FOREIGN = 0.35
"""A word that is less like any of the rubric's than this is foreign to the subject."""


@dataclass(frozen=True)
class Match:
    """The window of the answer and the phrasing of a point that are most alike."""

    window: int
    phrasing: str
    strength: float
    breadth: float
    """The mean strength of all the point's phrasings."""
    wrong_lead: float
    """How much nearer the window is to a wrong phrasing than to a right one."""
    rival_lead: float
    """How much better the window matches another point."""
    mentions: list[int]
    """The windows that are clearly about this point and no other, the clearest first."""


@dataclass(frozen=True)
class Relevance:
    """How a passage stands to the question as a whole."""

    like_subject: float
    like_prompt: float
    prompt_words: float
    """How closely its words are the prompt's own."""
    foreign_words: float
    """As a share of its words."""


class Question:
    """A rubric as vectors, made once for all of its answers."""

    def __init__(self, built: Built, similarity: Similarity) -> None:
        self._right = [
            (point.text, *alternatives(point.text), *point.right) for point in built.points
        ]
        self._wrong = [point.wrong for point in built.points]
        subject = [built.prompt, built.model_answer, *chain(*self._right)]
        texts = [*subject, *chain(*self._wrong)]
        self._embedded = dict(zip(texts, similarity.embed(texts), strict=True))
        self._prompt = self._embedded[built.prompt]
        self._subject = unit(self._meanings(subject).mean(axis=0))
        self._words = np.vstack([self._embedded[text].vectors for text in subject])
        self._uses = Counter(
            token
            for group in [*self._right, (built.prompt,)]
            for token in {token for text in group for token in self._embedded[text].tokens}
        )
        self.terms = frozenset(WORD.findall(" ".join(texts).lower()))

    def match(self, windows: list[Embedding]) -> list[Match]:
        """For each point."""
        tables = [self._strengths(windows, phrasings) for phrasings in self._right]
        best = np.max([table.max(axis=1) for table in tables], axis=0)
        matches = []
        for table, right, wrong in zip(tables, self._right, self._wrong, strict=True):
            window, phrasing = divmod(int(table.argmax()), len(right))
            nearest_right, nearest_wrong = (
                (self._meanings(texts) @ windows[window].meaning).max()
                for texts in (right, wrong or right)
            )
            rival = max((other[window].max() for other in tables if other is not table), default=0)
            least = max(CLEAR, table.max() - CLEAR_MARGIN)
            clear = np.flatnonzero((table.max(axis=1) == best) & (best > least))
            matches.append(
                Match(
                    window=window,
                    phrasing=right[phrasing],
                    strength=float(table.max()),
                    breadth=float(table.max(axis=0).mean()),
                    wrong_lead=nearest_wrong - nearest_right,
                    rival_lead=float(rival - table.max()),
                    mentions=clear[np.argsort(-best[clear])].tolist(),
                )
            )
        return matches

    def relevance(self, passage: Embedding) -> Relevance:
        telling = [token not in FILLERS for token in passage.tokens]
        words = passage.vectors[telling] if any(telling) else passage.vectors
        return Relevance(
            like_subject=float(passage.meaning @ self._subject),
            like_prompt=float(passage.meaning @ self._prompt.meaning),
            prompt_words=(words @ self._prompt.vectors.T).max(axis=1).mean(),
            foreign_words=((words @ self._words.T).max(axis=1) < FOREIGN).mean(),
        )

    def _strengths(self, windows: list[Embedding], phrasings: Sequence[str]) -> Vectors:
        """A row for each window: likeness as wholes, and how much of each phrasing it covers."""
        meaning = np.array([window.meaning for window in windows]) @ self._meanings(phrasings).T
        words = np.vstack([window.vectors for window in windows])
        starts = np.cumsum([0, *(len(window.tokens) for window in windows[:-1])])
        coverage = [
            np.maximum.reduceat(words @ each.vectors.T, starts) @ self._shares(each)
            for each in (self._embedded[text] for text in phrasings)
        ]
        return np.asarray(COVERAGE_SHARE * np.transpose(coverage) + (1 - COVERAGE_SHARE) * meaning)

    def _shares(self, phrasing: Embedding) -> Vectors:
        """Of each token. A word that the prompt and other points also use tells little."""
        weights = [FILLER_WEIGHT if t in FILLERS else 1 / self._uses[t] for t in phrasing.tokens]
        return np.array(weights, np.float32) / np.float32(sum(weights))

    def _meanings(self, texts: Sequence[str]) -> Vectors:
        return np.array([self._embedded[text].meaning for text in texts])
