"""All that grading needs of an exercise. It is computed once, and never changes."""

from typing import Any

from msgspec import Struct

from grader.code.settings import Settings
from grader.sandbox import decode

Chances = tuple[tuple[bytes, float], ...]
"""Each possible result of a random function, encoded, with its probability."""


class Trial(Struct, frozen=True, kw_only=True):
    """An input, and what must come of it: a scored case, or an unscored probe."""

    arguments: tuple[bytes, ...]
    expected: bytes = b""
    raises: str = ""
    chances: Chances = ()
    """If there are any, the function is called many times."""
    name: str = ""
    hidden: bool = False
    weight: float = 0
    cpu_seconds: float | None = None

    @property
    def inputs(self) -> list[Any]:
        return [decode(argument) for argument in self.arguments]

    @property
    def value(self) -> Any:
        return decode(self.expected) if self.expected else None

    @property
    def size(self) -> int:
        return sum(map(len, self.arguments))


class Slip(Struct, frozen=True):
    """How a known mistake fails one trial. With no field set, its result was too large to keep."""

    value: bytes = b""
    error: str = ""
    chances: Chances = ()


class Mistake(Struct, frozen=True):
    id: str
    explanation: str
    source: str
    """Self-contained, with nothing that says where the bug is."""
    slips: dict[int, Slip] = {}
    """By position in `Built.evidence`."""
    tried: int = 0
    """How much of the evidence it was run on."""


class Built(Struct, frozen=True, kw_only=True):
    settings: Settings
    function: str
    parameters: tuple[str, ...]
    starter: str
    solution: str
    given: str
    given_names: tuple[str, ...]
    alternatives: dict[str, str]
    modules: dict[str, str]
    """The author's `checks` and `symptoms`, and what they import."""
    author_packages: tuple[str, ...]
    has_check: bool
    check_rule: str
    """The docstring of the author's `check`."""
    symptoms: dict[str, str]
    """Explanations by id."""
    cases: tuple[Trial, ...] = ()
    probes: tuple[Trial, ...] = ()
    """Smallest first."""
    mistakes: tuple[Mistake, ...] = ()
    reference_seconds: float = 0

    @property
    def hints(self) -> tuple[str, ...]:
        return self.settings.hints

    @property
    def exceptions(self) -> list[str]:
        """Those that some case expects."""
        return sorted({case.raises for case in self.cases} - {""})

    @property
    def visible(self) -> tuple[Trial, ...]:
        return tuple(case for case in self.cases if not case.hidden)

    @property
    def hidden(self) -> tuple[Trial, ...]:
        return tuple(case for case in self.cases if case.hidden)

    @property
    def evidence(self) -> tuple[Trial, ...]:
        """The trials on which a diagnosis may rest."""
        return self.visible + self.probes
