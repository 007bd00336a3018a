"""Finds, for each point, the passage most nearly about it. It cannot tell right from wrong."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from grader.written.rubric import Built
from grader.written.similarity import Embedding, Similarity, Vectors, unit
from grader.written.wording import FUNCTION_WORDS, WORD

COVERAGE_SHARE = 0.6
FILLER_WEIGHT = 0.05
FILLERS = FUNCTION_WORDS | {*".,()-'", "s", "use"}


@dataclass(frozen=True)
class Phrasing:
    text: str
    embedding: Embedding
    weights: Vectors
    """Each token's share in it. A word that the prompt and other points also use tells little."""


@dataclass(frozen=True)
class Match:
    """Each table has a row for each window of the answer, and a column for each phrasing."""

    meaning: Vectors
    """How alike the two are as wholes."""
    coverage: Vectors
    """How much of the phrasing has a like word in the window."""

    @property
    def strength(self) -> Vectors:
        return COVERAGE_SHARE * self.coverage + (1 - COVERAGE_SHARE) * self.meaning


class Question:
    """A rubric as vectors, made once for all of its answers."""

    def __init__(self, built: Built, similarity: Similarity) -> None:
        right = [(point.text, *point.right) for point in built.points]
        subject = [built.prompt, built.model_answer, *(text for texts in right for text in texts)]
        texts = [*subject, *(text for point in built.points for text in point.wrong)]
        embedded = dict(zip(texts, similarity.embed(texts), strict=True))
        uses = Counter(
            token
            for group in [*right, (built.prompt,)]
            for token in {token for text in group for token in embedded[text].tokens}
        )
        self.right = [[_phrasing(text, embedded[text], uses) for text in each] for each in right]
        self.wrong = [[embedded[text] for text in point.wrong] for point in built.points]
        self.prompt = embedded[built.prompt]
        self.subject = unit(np.mean([embedded[text].meaning for text in subject], axis=0))
        self.vectors = np.vstack([embedded[text].vectors for text in subject])
        self.terms = frozenset(WORD.findall(" ".join(texts).lower()))

    def match(self, windows: list[Embedding]) -> list[Match]:
        """For each point."""
        meanings = np.array([window.meaning for window in windows])
        vectors = np.vstack([window.vectors for window in windows])
        starts = np.cumsum([0, *(len(window.tokens) for window in windows[:-1])])

        def coverage(phrasing: Phrasing) -> Vectors:
            nearest = np.maximum.reduceat(vectors @ phrasing.embedding.vectors.T, starts)
            return np.asarray(nearest @ phrasing.weights)

        return [
            Match(
                meaning=np.column_stack([meanings @ each.embedding.meaning for each in phrasings]),
                coverage=np.column_stack([coverage(each) for each in phrasings]),
            )
            for phrasings in self.right
        ]


def _phrasing(text: str, embedding: Embedding, uses: Counter[str]) -> Phrasing:
    weights = np.array(
        [FILLER_WEIGHT if token in FILLERS else 1 / uses[token] for token in embedding.tokens],
        np.float32,
    )
    return Phrasing(text, embedding, weights / weights.sum())
