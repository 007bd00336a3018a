"""A built question, and the way it is put to a learner."""

import random
from dataclasses import dataclass

from msgspec import Struct

from grader.computed import Passage
from grader.quiz.format import LETTERS, Form

ROUNDING = 1e-9


class Option(Struct, frozen=True):
    """An option to choose, or a step to put in order."""

    position: int
    """As the author listed it, from 1. For a step, that is its right place."""
    text: str
    right: bool = False
    feedback: str = ""


class Mistake(Struct, frozen=True):
    id: str
    answer: float
    feedback: str


class Variant(Struct, frozen=True):
    statement: Passage
    explanation: Passage
    options: tuple[Option, ...] = ()
    answer: float = 0.0
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True)
class Question:
    """All that a learner may see before answering."""

    form: Form
    statement: Passage
    options: dict[str, str]
    """Markdown by letter. A letter is only a place in the list shown."""
    unit: str
    tolerance: float
    relative_tolerance: float

    @property
    def margin_note(self) -> str:
        margins = [f"{self.tolerance:.12g} {self.unit}".strip()] if self.tolerance else []
        margins += [f"{self.relative_tolerance * 100:.12g}%"] if self.relative_tolerance else []
        return f"Anything within {' or '.join(margins)} counts." if margins else ""

    def as_text(self) -> str:
        """Markdown, with each picture's text alternative in its place."""
        parts = [p if isinstance(p, str) else f"[{p.title}: {p.alt}]" for p in self.statement]
        parts.append("\n".join(f"{letter}. {text}" for letter, text in self.options.items()))
        if self.form == Form.MULTIPLE:
            parts.append("Choose all that apply.")
        if self.form == Form.ORDER:
            parts.append("Put the letters in order.")
        if self.unit:
            parts.append(f"Answer in {self.unit}.")
        return "\n\n".join(filter(None, [*parts, self.margin_note])).strip()


class Built(Struct, frozen=True):
    slug: str
    form: Form
    variants: tuple[Variant, ...]
    shuffle: bool
    unit: str
    tolerance: float
    relative_tolerance: float

    def variant(self, number: int) -> Variant:
        return self.variants[number % len(self.variants)]

    def options(self, number: int) -> dict[str, Option]:
        """By letter, in the order shown.

        It depends on nothing that the learner cannot see. So it gives nothing away.
        """
        options = list(self.variant(number).options)
        if self.shuffle:
            options.sort(key=lambda option: option.text)
            # Python promises the same `random()` stream in every release, but not `shuffle`.
            draw = random.Random(f"{self.slug} {number}").random
            options.sort(key=lambda _: draw())
        return dict(zip(LETTERS, options, strict=False))

    def ask(self, number: int) -> Question:
        return Question(
            self.form,
            self.variant(number).statement,
            {letter: option.text for letter, option in self.options(number).items()},
            self.unit,
            self.tolerance,
            self.relative_tolerance,
        )

    def close(self, given: float, expected: float) -> bool:
        margin = max(self.tolerance, self.relative_tolerance * abs(expected))
        # Without the last term, 0.51 would not be within 0.01 of 0.5.
        return abs(given - expected) <= margin + ROUNDING * (margin or min(abs(expected), 1))
