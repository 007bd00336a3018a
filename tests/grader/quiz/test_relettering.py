"""A regrade judges the options that the learner chose, whatever their letters have become."""

import pytest

from grader import quiz
from grader.folder import Folder
from grader.kinds import Answer


def question(runtime, *options):
    manifest = 'kind = "quiz"\ntitle = "Q"\n[quiz]\nform = "single"\n' + "".join(
        f'[[quiz.options]]\ntext = "{text}"\nright = {str(place == 0).lower()}\n'
        for place, text in enumerate(options)
    )
    files = {"exercise.toml": manifest.encode(), "statement.md": b"?", "explanation.md": b"So."}
    return quiz.build(Folder("q", files), runtime)


@pytest.mark.parametrize(
    ("options", "meant"),
    [
        (("mean", "median", "extreme", "mode"), "mean"),
        (("mode", "mean"), "mean"),
        (("the mean", "median", "mode"), "the mean"),
        (("median", "mode"), None),
    ],
    ids=["added", "moved", "reworded", "removed"],
)
def test_letters_follow_their_options(runtime, options, meant):
    old, new = question(runtime, "mean", "median", "mode"), question(runtime, *options)
    for variant in range(10):
        [letter] = (key for key, text in old.ask(variant).options.items() if text == "mean")
        moved = quiz.relettered(Answer(letter, variant), old, new)
        assert new.ask(variant).options.get(moved) == meant
