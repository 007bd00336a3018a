"""The `[code]` table of an exercise's manifest."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.checks.parts import Part


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


Seconds = Annotated[float, Meta(ge=0.05, le=20)]


class Case(_Table, frozen=True):
    arguments: str
    """What goes between the brackets of the call, as Python."""
    name: Annotated[str, Meta(max_length=200)] = ""
    weight: Annotated[float, Meta(gt=0, le=1000)] = 1
    hidden: bool = False
    raises: str = ""
    sample: bool = False
    cpu_seconds: Seconds | None = None


class Settings(_Table, frozen=True):
    cases: Annotated[tuple[Case, ...], Meta(min_length=1, max_length=200)]
    function: str = ""
    returns: Annotated[tuple[Part, ...], Meta(min_length=1)] = (Part(),)
    hints: tuple[str, ...] = ()
    packages: tuple[Literal["scipy", "sklearn", "pandas"], ...] = ()
    cpu_seconds: Seconds = 2
    """For each case that has no limit of its own."""
    memory_mb: Annotated[int, Meta(ge=16, le=2048)] = 256
    random: bool = False
    """Whether right solutions may use a generator differently, and so give different results."""
    inputs_may_change: bool = False
    counterexamples: bool = True
    own_input: bool = True

    @property
    def total_seconds(self) -> float:
        """For a whole submission."""
        return 5 * self.cpu_seconds + sum(case.cpu_seconds or 0 for case in self.cases)
