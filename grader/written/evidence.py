"""What the two models make of an answer, point by point, as numbers to be weighed."""

import math
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.written import passages, wording
from grader.written.entailment import Entailment, Reading
from grader.written.matching import Match, Question, Relevance
from grader.written.models import NAME
from grader.written.rubric import Built, Point
from grader.written.similarity import Similarity, Vectors

ON_SUBJECT = 0.45
FEW_FOREIGN_WORDS = 0.3


class Signs(NamedTuple):
    """Each means the same for any question, so that one set of weights serves every rubric."""

    phrasings: float
    strength: float
    breadth: float
    wrong_lead: float
    rival_lead: float
    like_subject: float
    off_subject: float
    like_prompt: float
    prompt_words: float
    foreign_words: float
    many_foreign_words: float
    entailment: float
    contradiction: float
    contradiction_elsewhere: float


@dataclass(frozen=True)
class Evidence:
    sentence: str
    signs: Signs
    state: Vectors


class Reader:
    def __init__(self, folder: Path) -> None:
        self._similarity, self._entailment = Similarity(folder), Entailment(folder)
        self._question = lru_cache(maxsize=32)(self._embed)

    def read(self, built: Built, answer: str) -> dict[str, Evidence]:
        """By id, for each point that the answer says anything near."""
        sentences = wording.statements(passages.sentences(answer))
        if not sentences:
            return {}
        question = self._question(msgspec.msgpack.encode(built))
        is_word = self._entailment.vocabulary.knows
        tidied = [wording.tidy(each, question.terms, is_word) for each in sentences]
        homes = {
            window: index
            for index, sentence in enumerate(tidied)
            for window in passages.windows(sentence)
        }
        matches = question.match(self._similarity.embed(list(homes)))
        sentence_of = list(homes.values())
        leads = [
            (point, match, sentence_of[match.window])
            for point, match in zip(built.points, matches, strict=True)
            if match.strength > _least_strength(point)
        ]
        pairs = [(passages.context(tidied, index), match.phrasing) for _, match, index in leads]
        contexts = self._similarity.embed([context for context, _ in pairs])
        readings = self._entailment.read(pairs)
        return {
            point.id: Evidence(
                sentences[index],
                _signs(point, match, question.relevance(context), reading, readings),
                reading.state,
            )
            for (point, match, index), context, reading in zip(
                leads, contexts, readings, strict=True
            )
        }

    def _embed(self, stored: bytes) -> Question:
        return Question(msgspec.msgpack.decode(stored, type=Built), self._similarity)


_loading = threading.Lock()
_load = cache(Reader)


def reader(models: Path) -> Reader:
    """The process's one reader of a prepared folder."""
    with _loading:
        return _load(models / NAME)


def _least_strength(point: Point) -> float:
    """That is worth the slow model's time. The best of many phrasings is higher by chance."""
    return min(0.38, 0.2 + 0.06 * math.log2(1 + len(point.right)))


def _signs(
    point: Point, match: Match, relevance: Relevance, reading: Reading, readings: list[Reading]
) -> Signs:
    elsewhere = sum(other.contradiction for other in readings) - reading.contradiction
    return Signs(
        phrasings=math.log2(1 + len(point.right)),
        strength=match.strength,
        breadth=match.breadth,
        wrong_lead=match.wrong_lead,
        rival_lead=match.rival_lead,
        like_subject=relevance.like_subject,
        off_subject=max(0, ON_SUBJECT - relevance.like_subject),
        like_prompt=relevance.like_prompt,
        prompt_words=relevance.prompt_words,
        foreign_words=relevance.foreign_words,
        many_foreign_words=max(0, relevance.foreign_words - FEW_FOREIGN_WORDS),
        entailment=reading.entailment,
        contradiction=reading.contradiction,
        contradiction_elsewhere=elsewhere / len(readings),
    )
