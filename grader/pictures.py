"""Pictures as plain data, for feedback, lessons and quizzes. The application draws them."""

from msgspec import Struct

Point = tuple[float, float]


class _Picture(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="type",
):
    title: str
    alt: str
    """What the picture shows, for someone who cannot see it."""
    x_label: str = ""
    y_label: str = ""


class Series(Struct, frozen=True):
    name: str
    values: tuple[float, ...]


class Scatter(_Picture, frozen=True, tag="scatter"):
    points: tuple[Point, ...]
    groups: tuple[int, ...] = ()
    """Each point's group, from 0. A negative group is noise."""
    centres: tuple[Point, ...] = ()
    marked: tuple[int, ...] = ()
    """Indices of the points to single out."""


class HeatMap(_Picture, frozen=True, tag="heat_map"):
    rows: tuple[tuple[float | None, ...], ...]
    """`None` stands for a value that is not finite."""


class Bars(_Picture, frozen=True, tag="bars"):
    categories: tuple[str, ...]
    series: tuple[Series, ...]


class Lines(_Picture, frozen=True, tag="lines"):
    x: tuple[float, ...]
    series: tuple[Series, ...]


Picture = Scatter | HeatMap | Bars | Lines
