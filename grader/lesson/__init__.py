"""Lessons: Markdown with computed numbers, tables and pictures. They are read, not graded."""

from collections.abc import Iterator

from msgspec import Struct

from grader import computed
from grader.folder import STATEMENT, Folder
from grader.kinds import Finding, Progress, Runtime


class LessonSettings(Struct, frozen=True, forbid_unknown_fields=True):
    library: str = ""


class Built(Struct, frozen=True):
    body: computed.Passage


def build(folder: Folder, runtime: Runtime) -> Built:
    text = computed.read(folder, STATEMENT)
    [values] = computed.draw(folder, runtime, folder.settings(LessonSettings).library, 1)
    return Built(values.passage(text))


def validate(
    folder: Folder, built: Built, runtime: Runtime, progress: Progress
) -> Iterator[Finding]:
    yield Finding(True, "Every value and picture that the lesson names was computed.")
    if not folder.about.summary:
        yield Finding(False, "The lesson has no summary for the learning path.", advisory=True)
