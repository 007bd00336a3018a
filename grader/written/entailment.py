"""Reads a passage and a claim together: does the one say the other?"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.written.models import ENTAILMENT_GRAPH, ENTAILMENT_VOCABULARY
from grader.written.runner import load_graph
from grader.written.vocabulary import Vocabulary

MAX_TOKENS = 128
START, SEPARATOR = 1, 2


@dataclass(frozen=True)
class Reading:
    entailment: float
    """As log-odds."""
    contradiction: float
    """As a probability."""
    state: NDArray[np.float32]
    """The model's last layer: at the first token, then averaged over the passage and over the
    claim. It holds more than the verdict does."""


class Entailment:
    def __init__(self, folder: Path) -> None:
        self._graph = load_graph(folder / ENTAILMENT_GRAPH)
        self.vocabulary = Vocabulary(folder / ENTAILMENT_VOCABULARY)

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """A reading of each passage and claim, which does not depend on the other pairs."""
        if not pairs:
            return []
        texts = [self._tokens(passage, claim) for passage, claim in pairs]
        logits, states = self._graph.run(None, _inputs(texts))
        ends = np.cumsum([len(text) for text in texts])
        return [
            Reading(
                entailment=float(entailed - np.logaddexp(neutral, contradicted)),
                contradiction=float(
                    1 / (1 + np.exp(np.logaddexp(entailed, neutral) - contradicted))
                ),
                state=_pooled(state, text.index(SEPARATOR) + 1),
            )
            for text, (entailed, neutral, contradicted), state in zip(
                texts, logits, np.split(states, ends[:-1]), strict=True
            )
        ]

    def _tokens(self, passage: str, claim: str) -> list[int]:
        second = [*self.vocabulary.encode(claim)[: MAX_TOKENS // 2], SEPARATOR]
        first = self.vocabulary.encode(passage)[: MAX_TOKENS - len(second) - 2]
        return [START, *first, SEPARATOR, *second]


def _pooled(state: NDArray[np.float32], claim_start: int) -> NDArray[np.float32]:
    return np.concatenate([part.mean(axis=0) for part in np.split(state, [1, claim_start])])


def _inputs(texts: list[list[int]]) -> dict[str, NDArray[Any]]:
    """In the layout that `deberta` describes."""
    lengths = np.array([len(text) for text in texts])
    places = np.arange(lengths.max())
    inside = places < lengths[:, None]
    return {
        "tokens": np.concatenate(texts),
        "padded": inside.cumsum().reshape(inside.shape) - 1,
        "unpadded": np.flatnonzero(inside),
        "mask": np.where(inside, 0, -1e9).astype(np.float32)[:, None, None],
        "span": np.arange(-places[-1], len(places)) + MAX_TOKENS,
        "offsets": places[:, None] - places + places[-1],
    }
