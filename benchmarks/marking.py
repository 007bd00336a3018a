"""Fits and measures the marker of written answers.

    python benchmarks/marking.py fit       refit the shared weights on the development answers
    python benchmarks/marking.py measure   accuracy on the test answers
    python benchmarks/marking.py time      speed, in a running process and from the command line

The answers in `benchmarks/answers` are model-written and model-labelled. The test answers are for
reporting only: never tune on them, and never look at which of them are marked wrongly.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import click
import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from app import bundled
from app.settings import Settings
from grader import written
from grader.folder import Folder
from grader.report import PointResult
from grader.written.decision import WEIGHTS, Weights, decide, shipped_weights
from grader.written.evidence import Evidence, Signs, reader
from grader.written.grading import mark

ANSWERS = Path(__file__).with_name("answers")
MODELS = Settings.from_environment().model_folder
OTHER_SUBJECTS = tomllib.loads((ANSWERS / "questions.toml").read_text("utf-8"))
GAMED = {"negated", "salad", "restated", "off-topic"}
DERIVED, DERIVED_WEIGHT = "derived", 0.5
STATE_SCALE = 0.06
"""The state has 3,072 numbers, so its weights are held far closer to zero than the signs'."""


class Labelled(msgspec.Struct, frozen=True):
    question: str
    kind: str
    answer: str
    points: frozenset[str]


@dataclass(frozen=True)
class Example:
    """One point of one answer."""

    source: Labelled
    point: written.Point
    evidence: Evidence | None
    bare: bool
    """Whether the rubric was cut down to each point's text, as a new question's may be."""

    @property
    def deserved(self) -> bool:
        return self.point.id in self.source.points

    @property
    def rubric_form(self) -> str:
        if self.source.question in OTHER_SUBJECTS:
            return "other subjects"
        return "text only" if self.bare else "as bundled"


Marked = list[tuple[Example, PointResult]]


@click.group(help=__doc__)
def main() -> None:
    written.prepare(MODELS, lambda step, share: click.echo(f"{step} {share:.0%}", err=True))


@main.command()
def fit() -> None:
    training = training_examples()
    WEIGHTS.write_bytes(msgspec.json.format(msgspec.json.encode(fitted(training))) + b"\n")
    answers = [each for each in training if each.source.kind != DERIVED]
    report("Development answers, each question left out", left_out(training, answers))


@main.command()
def measure() -> None:
    test = examples("test")
    report("Test answers", marked(test, shipped_weights()))
    bundled_ones = [each for each in test if each.source.question not in OTHER_SUBJECTS]
    report("Test answers, each question left out", left_out(training_examples(), bundled_ones))


@main.command("time")
def time_() -> None:
    sample = [each for each in labelled("test") if each.question not in OTHER_SUBJECTS][::5]
    rubrics = {each.question: rubric(each.question) for each in sample}
    for built in rubrics.values():
        mark(built, built.model_answer, MODELS)
    timed("In a running process", sample, lambda a: mark(rubrics[a.question], a.answer, MODELS))
    longest = " ".join(each.answer for each in labelled("test"))[: written.MAX_CHARACTERS]
    timed("The longest answer", sample[:3], lambda a: mark(rubrics[a.question], longest, MODELS))
    timed("A process for each answer", sample, grade_by_command)


def labelled(split: str) -> list[Labelled]:
    lines = (ANSWERS / f"{split}.jsonl").read_bytes()
    return msgspec.json.Decoder(Labelled).decode_lines(lines)


@cache
def rubric(question: str, bare: bool = False) -> written.Built:
    if other := OTHER_SUBJECTS.get(question):
        texts = other["points"]
        points = tuple(written.Point(str(id), text) for id, text in enumerate(texts, start=1))
        return written.Built(prompt=other["prompt"], points=points, model_answer=" ".join(texts))
    built = written.build(Folder.read(bundled.paths()[f"interview-{question}"]), None)
    points = tuple(msgspec.structs.replace(point, right=(), wrong=()) for point in built.points)
    return msgspec.structs.replace(built, points=points) if bare else built


def read(source: Labelled, bare: bool) -> list[Example]:
    built = rubric(source.question, bare)
    evidence = reader(MODELS).read(built, source.answer)
    return [Example(source, point, evidence.get(point.id), bare) for point in built.points]


def forms(question: str) -> list[bool]:
    """The values of `bare` that give different rubrics."""
    return [True] if question in OTHER_SUBJECTS else [False, True]


def examples(split: str) -> list[Example]:
    with click.progressbar(labelled(split), label=f"Reading {split}", file=sys.stderr) as answers:
        return [e for each in answers for bare in forms(each.question) for e in read(each, bare)]


def training_examples() -> list[Example]:
    questions = sorted({each.question for each in labelled("development")})
    return examples("development") + [each for name in questions for each in derived(name)]


def derived(question: str) -> Iterator[Example]:
    """The rubric's own words as answers. Each point's text is there whole, and cut off half way."""
    for place, point in enumerate(rubric(question).points):
        words = point.text.split()
        own = (point.text, " ".join(words[: len(words) // 2]))
        phrasings = product(point.right + point.wrong, [True])
        for text, bare in [*phrasings, *product(own, forms(question))]:
            earned = frozenset([point.id] if text in (point.text, *point.right) else [])
            yield read(Labelled(question, DERIVED, text, earned), bare)[place]


def fitted(training: Iterable[Example]) -> Weights:
    known = [each for each in training if each.evidence]
    table = np.array([np.concatenate([each.evidence.signs, each.evidence.state]) for each in known])
    count = len(Signs._fields)
    scaler = StandardScaler().fit(table)
    scale = np.where(np.arange(table.shape[1]) < count, 1, STATE_SCALE) / scaler.scale_
    model = LogisticRegression(alpha=2, max_iter=1000)
    model.fit(
        (table - scaler.mean_) * scale,
        [each.deserved for each in known],
        sample_weight=[DERIVED_WEIGHT if each.source.kind == DERIVED else 1 for each in known],
    )
    weights = (model.coef_[0] * scale).round(5)
    return Weights(
        bias=round(float(model.intercept_[0] - weights @ scaler.mean_), 5),
        signs=dict(zip(Signs._fields, weights[:count].tolist(), strict=True)),
        state=weights[count:].tolist(),
    )


def marked(judged: Iterable[Example], weights: Weights) -> Marked:
    return [(each, decide(each.point, each.evidence, weights)) for each in judged]


def left_out(training: list[Example], judged: list[Example]) -> Marked:
    """Each question is marked with weights that were fitted on the other questions alone."""
    results = []
    for question in sorted({each.source.question for each in judged}):
        weights = fitted(each for each in training if each.source.question != question)
        results += marked((each for each in judged if each.source.question == question), weights)
    return results


def report(title: str, results: Marked) -> None:
    click.echo(f"\n{title}")
    for form in dict.fromkeys(each.rubric_form for each, _ in results):
        part = [(each, result) for each, result in results if each.rubric_form == form]
        click.echo(f"  {form}: {figures(part)}")
        for kind in sorted({each.source.kind for each, _ in part}):
            pairs = [(each.deserved, r.earned) for each, r in part if each.source.kind == kind]
            deserved, undeserved = ([e for d, e in pairs if d == want] for want in (True, False))
            click.echo(
                f"    {kind}: {sum(deserved)} of {len(deserved)} deserved points given, "
                f"and {sum(undeserved)} of {len(undeserved)} others"
            )


def figures(results: Marked) -> str:
    deserved, gamed, earned, uncertain, contradicted = np.transpose(
        [
            (each.deserved, each.source.kind in GAMED, r.earned, r.uncertain, r.contradicted)
            for each, r in results
        ]
    )
    right = (deserved & earned).sum()
    return (
        f"F1 {2 * right / (deserved.sum() + earned.sum()):.3f}, "
        f"precision {right / earned.sum():.3f}, recall {right / deserved.sum():.3f}, "
        f"gamed {earned[gamed].mean():.1%}, uncertain {uncertain.mean():.1%}, "
        f"right when certain {(earned == deserved)[~uncertain].mean():.1%}, "
        f"wrongly called contradicted {(deserved & contradicted).sum()} ({len(results)} points)"
    )


def grade_by_command(each: Labelled) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "answer.txt")
        file.write_text(each.answer, "utf-8")
        program = Path(sys.executable).with_name("centroid")
        command = [program, "grade", f"interview-{each.question}", file, "--json"]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode > 1:
            raise click.ClickException("The command failed.")


def timed(title: str, sample: list[Labelled], work: Callable[[Labelled], object]) -> None:
    def clocks() -> np.ndarray:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = time.process_time() + children.ru_utime + children.ru_stime
        return np.array([cpu, time.perf_counter()])

    spent = []
    for each in sample:
        start = clocks()
        work(each)
        spent.append(clocks() - start)
    cpu, wall = np.transpose(spent)
    click.echo(
        f"{title}: median {statistics.median(cpu):.2f} s of CPU (most {cpu.max():.2f} s), "
        f"{statistics.median(wall):.2f} s by the clock"
    )


if __name__ == "__main__":
    main()
