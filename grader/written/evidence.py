"""What the two models make of an answer, point by point, as numbers to be weighed."""

from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from grader.written import passages, wording
from grader.written.entailment import Entailment, Reading
from grader.written.matching import FILLERS, Match, Question
from grader.written.rubric import Built
from grader.written.similarity import Embedding, Similarity, Vectors

MIN_STRENGTH = 0.38
"""Below this, nothing in the answer is about the point, and the slow model need not look."""
FOREIGN = 0.35
"""A word less like any of the rubric's than this is foreign to the subject."""


class Signs(NamedTuple):
    """All mean the same for any question, so one set of weights serves every rubric."""

    meaning: float
    coverage: float
    breadth: float
    """The mean strength of all the point's phrasings."""
    wrong_lead: float
    """How much nearer the window is to a wrong phrasing than to a right one."""
    rival_lead: float
    """How much better it matches another point."""
    on_subject: float
    like_prompt: float
    prompt_words: float
    familiar_words: float
    foreign_words: float
    negation_differs: float
    entailment: float
    contradiction: float
    contradiction_elsewhere: float
    """The mean over the answer's other points."""


@dataclass(frozen=True)
class Evidence:
    sentence: str
    signs: Signs
    state: Vectors


@dataclass(frozen=True)
class _Lead:
    """The best match for a point."""

    point: int
    window: int
    phrasing: int


class Reader:
    def __init__(self, folder: Path) -> None:
        self.similarity, self.entailment = Similarity(folder), Entailment(folder)
        self._question = lru_cache(maxsize=32)(self._embed)

    def _embed(self, stored: bytes) -> Question:
        return Question(msgspec.msgpack.decode(stored, type=Built), self.similarity)

    def read(self, built: Built, sentences: list[str]) -> list[Evidence | None]:
        """For each point; `None` where the answer says nothing near it."""
        if not sentences:
            return [None] * len(built.points)
        question = self._question(msgspec.msgpack.encode(built))
        tidied = [wording.tidy(each, question.terms, self.entailment.knows) for each in sentences]
        homes: dict[str, int] = {}
        for index, sentence in enumerate(tidied):
            for window in passages.windows(sentence):
                homes.setdefault(window, index)
        windows = list(homes)
        embedded = self.similarity.embed(windows)
        matches = question.match(embedded)
        leads = [
            _Lead(point, *map(int, np.unravel_index(match.strength.argmax(), match.strength.shape)))
            for point, match in enumerate(matches)
            if match.strength.max() > MIN_STRENGTH
        ]
        contexts = [passages.context(tidied, homes[windows[lead.window]]) for lead in leads]
        claims = [question.right[lead.point][lead.phrasing].text for lead in leads]
        readings = self.entailment.read(list(zip(contexts, claims, strict=True)))
        found: list[Evidence | None] = [None] * len(matches)
        for lead, context, claim, reading in zip(
            leads, self.similarity.embed(contexts), claims, readings, strict=True
        ):
            window, match = windows[lead.window], matches[lead.point]
            others = [each.contradiction for each in readings if each is not reading]
            words = context.vectors[[token not in FILLERS for token in context.tokens]]
            familiar = (words @ question.vectors.T).max(axis=1)
            wrong = [each.meaning @ embedded[lead.window].meaning for each in question.wrong[lead.point]]
            rivals = [each.strength[lead.window].max() for each in matches if each is not match]
            signs = Signs(
                meaning=match.meaning[lead.window, lead.phrasing],
                coverage=match.coverage[lead.window, lead.phrasing],
                breadth=match.strength.max(axis=0).mean(),
                wrong_lead=max(wrong) - match.meaning[lead.window].max() if wrong else 0,
                rival_lead=max(rivals) - match.strength.max() if rivals else 0,
                on_subject=context.meaning @ question.subject,
                like_prompt=context.meaning @ question.prompt.meaning,
                prompt_words=(words @ question.prompt.vectors.T).max(axis=1).mean(),
                familiar_words=familiar.mean(),
                foreign_words=(familiar < FOREIGN).mean(),
                negation_differs=bool(wording.NEGATION.search(window)) != bool(wording.NEGATION.search(claim)),
                entailment=reading.entailment,
                contradiction=reading.contradiction,
                contradiction_elsewhere=sum(others) / (len(others) + 1),
            )
            found[lead.point] = Evidence(sentences[homes[window]], signs, reading.state)
        return found
