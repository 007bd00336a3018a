"""Texts as vectors, to find which words of an answer are about which point."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from grader.written.models import SIMILARITY_GRAPH, SIMILARITY_VOCABULARY
from grader.written.runner import load_graph

BATCH = 12

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Embedding:
    meaning: Vectors
    """Of the whole text. Like each of `vectors`, it has length 1."""
    tokens: list[str]
    vectors: Vectors
    """A row for each token."""


class Similarity:
    def __init__(self, folder: Path) -> None:
        self._graph = load_graph(folder / SIMILARITY_GRAPH)
        tokenizer = Tokenizer.from_file(str(folder / SIMILARITY_VOCABULARY))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        # Texts of like length run together, which saves padding.
        ordered = sorted(set(texts), key=lambda text: (len(text), text))
        found: dict[str, Embedding] = {}
        for batch in batched(ordered, BATCH, strict=False):
            found.update(zip(batch, self._run(batch), strict=True))
        return [found[text] for text in texts]

    def _run(self, texts: Sequence[str]) -> list[Embedding]:
        encoded = [self._tokenizer.encode(text, encode_special_tokens=True).ids for text in texts]
        longest = max(map(len, encoded))
        ids = np.array([[*each, *[0] * (longest - len(each))] for each in encoded])
        inputs = {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": 0 * ids}
        return [
            Embedding(
                meaning=unit(state[: len(each)].mean(axis=0)),
                tokens=[self._tokenizer.id_to_token(id) or "" for id in each[1:-1]],
                vectors=unit(state[1 : len(each) - 1]),
            )
            for each, state in zip(encoded, self._graph.run(None, inputs)[0], strict=True)
        ]


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
