"""DeBERTa's words and parts of words.

The tokenizer libraries index all 128,000 pieces on loading, which takes as long as marking an
answer. For a few sentences, looking pieces up in a dictionary is much quicker.
"""

import unicodedata
from pathlib import Path

import msgspec

WORD_START = "▁"
LONGEST_PIECE = 32
UNKNOWN = 3
UNKNOWN_SCORE = -30.0


def convert(tokenizer: Path, target: Path) -> None:
    described = msgspec.json.decode(tokenizer.read_bytes())
    pieces, scores = zip(*described["model"]["vocab"], strict=True)
    ids = {piece: id for id, piece in enumerate(pieces)}
    for special in described["added_tokens"]:
        ids.pop(special["content"], None)  # so that nobody can type a separator into an answer
    target.write_bytes(msgspec.msgpack.encode([ids, scores]))


class Vocabulary:
    def __init__(self, file: Path) -> None:
        shape = tuple[dict[str, int], list[float]]
        self._ids, self._scores = msgspec.msgpack.decode(file.read_bytes(), type=shape)

    def knows(self, word: str) -> bool:
        return WORD_START + word in self._ids

    def encode(self, text: str) -> list[int]:
        words = unicodedata.normalize("NFKC", text).split()
        return [id for word in words for id in self._likeliest_pieces(WORD_START + word)]

    def _likeliest_pieces(self, word: str) -> list[int]:
        """By the Viterbi algorithm: `best[n]` is the score and pieces of the first n characters."""
        best: list[tuple[float, list[int]]] = [(0, [])]
        for end in range(1, len(word) + 1):
            score, start, id = best[-1][0] + UNKNOWN_SCORE, end - 1, UNKNOWN
            for cut in range(max(0, end - LONGEST_PIECE), end):
                known = self._ids.get(word[cut:end])
                if known is not None and (total := best[cut][0] + self._scores[known]) > score:
                    score, start, id = total, cut, known
            best.append((score, [*best[start][1], id]))
        return best[-1][1]
