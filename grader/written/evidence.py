"""What the two models make of an answer, point by point, as numbers to be weighed."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor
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
    denial: float
    """The probability that another sentence about the point contradicts it."""


@dataclass(frozen=True)
class _Lead:
    point: Point
    match: Match
    sentence: int
    again: int | None
    """Another sentence that is clearly about the point."""


class Reader:
    def __init__(self, folder: Path) -> None:
        # A command that marks one answer spends much of its time here, mostly outside Python.
        with ThreadPoolExecutor(1) as thread:
            entailment = thread.submit(Entailment, folder)
            self._similarity, self._entailment = Similarity(folder), entailment.result()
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
        leads = [
            _lead(point, match, list(homes.values()))
            for point, match in zip(built.points, matches, strict=True)
            if match.strength > _least_strength(point)
        ]
        contexts = [passages.context(tidied, lead.sentence) for lead in leads]
        relevances = map(question.relevance, self._similarity.embed(contexts))
        readings, denials = self._read_leads(leads, contexts, tidied)
        return {
            lead.point.id: Evidence(
                sentence=sentences[lead.sentence],
                signs=_signs(lead.point, lead.match, relevance, reading, readings),
                state=reading.state,
                denial=denials.get(lead.point.id, 0),
            )
            for lead, relevance, reading in zip(leads, relevances, readings, strict=True)
        }

    def _read_leads(
        self, leads: list[_Lead], contexts: list[str], sentences: list[str]
    ) -> tuple[list[Reading], dict[str, float]]:
        """Each lead in its context, and how far each second mention contradicts its point."""
        first = [(text, lead.match.phrasing) for text, lead in zip(contexts, leads, strict=True)]
        second = {
            lead.point.id: (sentences[lead.again], lead.match.phrasing)
            for lead in leads
            if lead.again is not None
        }
        readings = self._entailment.read([*first, *second.values()])
        denials = (reading.contradiction for reading in readings[len(first) :])
        return readings[: len(first)], dict(zip(second, denials, strict=True))

    def _embed(self, stored: bytes) -> Question:
        return Question(msgspec.msgpack.decode(stored, type=Built), self._similarity)


_loading = threading.Lock()
_load = cache(Reader)


def reader(models: Path) -> Reader:
    """The process's one reader of a prepared folder."""
    with _loading:
        return _load(models / NAME)


def _lead(point: Point, match: Match, sentence_of: list[int]) -> _Lead:
    sentence = sentence_of[match.window]
    others = (sentence_of[window] for window in match.mentions if sentence_of[window] != sentence)
    return _Lead(point, match, sentence, next(others, None))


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
