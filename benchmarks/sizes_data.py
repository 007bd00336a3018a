"""What one learner brings, at a multiple of its usual size."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from app.accounts import passwords
from app.catalogue import listing
from app.database import db, writing
from app.models.accounts import User
from app.tokens import tokens
from benchmarks.samples import solutions
from grader.folder import Kind
from tests.fixtures.study import answered
from tests.fixtures.web import PASSWORD

SUBMISSIONS, FUNCTIONS, PLOTS, CHARACTERS, ROWS = 200, 15, 10, 480, 200
CODE, WRITTEN = "sqdist", "interview-restarts"
ANSWERS = Path(__file__).with_name("answers") / "development.jsonl"


@dataclass(frozen=True)
class Belongings:
    user: User
    token: str
    right: Path
    wrong: Path
    notebook: Path
    written: Path
    roster: Path
    points: Path


def belongings(folder: Path, scale: int) -> Belongings:
    rng = random.Random(scale)
    helpers = "".join(_function(rng, number) for number in range(FUNCTIONS * scale))
    right, wrong = (helpers + solutions(CODE, kind)[0].source for kind in ("right", "wrong"))
    people = (f"Ada{n},King{n},a{n}@example.edu\n" for n in range(ROWS * scale))
    points = (f"{rng.gauss(n % 3, 0.3)},{rng.random()}\n" for n in range(ROWS * scale))
    texts = {
        "right.py": right,
        "wrong.py": wrong,
        "work.ipynb": _notebook(rng, right, PLOTS * scale),
        "answer.txt": _prose(CHARACTERS * scale),
        "roster.csv": "".join(["First name,Last name,Email\n", *people]),
        "points.csv": "".join(points),
    }
    files = [folder / f"{scale}-{name}" for name in texts]
    for file, text in zip(files, texts.values(), strict=True):
        file.write_text(text)
    user = _learner(rng, scale)
    return Belongings(user, tokens.issue(user, "benchmark"), *files)


def _learner(rng: random.Random, scale: int) -> User:
    """With two months of practice, all over the course."""
    user = User(username=f"learner{scale}", password_hash=passwords.hash_of(PASSWORD))
    with writing():
        db.session.add(user)
    exercises = [each.exercise for each in listing.entries(user, set(Kind) - {Kind.LESSON})]
    with writing():
        for left in reversed(range(count := SUBMISSIONS * scale)):
            score, days = rng.choice([0, 0.5, 1]), 60 * left / count
            answered(user, rng.choice(exercises), score, days_ago=days)
    return user


def _function(rng: random.Random, number: int) -> str:
    steps = (
        f"    X = X * {rng.random():.3f} + X.mean(axis={rng.randrange(2)})\n" for _ in range(4)
    )
    return "".join([f"def helper_{number}(X):\n", *steps, "    return X\n\n\n"])


def _notebook(rng: random.Random, source: str, plots: int) -> str:
    def cell(code: str, *outputs: object) -> object:
        return {"cell_type": "code", "source": code.splitlines(keepends=True), "outputs": outputs}

    pictures = ({"data": {"image/png": rng.randbytes(20_000).hex()}} for _ in range(plots))
    cells = [*map(cell, source.split("\n\n\n")), *(cell("plt.show()", each) for each in pictures)]
    return json.dumps({"nbformat": 4, "cells": cells})


def _prose(characters: int) -> str:
    answers = map(json.loads, ANSWERS.read_text("utf-8").splitlines())
    text = " ".join(each["answer"] for each in answers if WRITTEN.endswith(each["question"]))
    assert len(text) > characters
    return text[:characters]
